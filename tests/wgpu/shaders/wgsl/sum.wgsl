struct Step { amount: u32 }
struct Totals { @align(32) count: u32, values: array<u32> }
struct Scale { factor: u32, bias: vec2u }

@group(0) @binding(0) var<storage, read> input: array<u32>;
@group(0) @binding(3) var<storage, read_write> totals: Totals;
@group(2) @binding(0) var<uniform> step: Step;
var<immediate> scale: Scale;

override width: u32;
@id(7) override extra: u32 = width * 100;
override negate = false;

@compute @workgroup_size(width)
fn main(@builtin(local_invocation_index) i: u32) {
    let sum = input[i] * scale.factor + scale.bias.y + step.amount + extra;
    totals.values[i] = select(sum, ~sum, negate);
    totals.count = width;
}
