#version 450
layout(local_size_x = 4) in;

layout(set = 0, binding = 0) readonly buffer Input { uint values[]; } source;
layout(set = 0, binding = 3) buffer Totals { uvec4 header; uint values[]; } totals;
layout(set = 2, binding = 0) uniform Step { uvec3 unused; uint amount; uint more; } step;
layout(push_constant) uniform Scale { uvec4 unused; uint factor; } scale;
layout(constant_id = 3) const uint EXTRA = 400;

void main() {
    uint i = gl_LocalInvocationIndex;
    totals.values[i] = source.values[i] * scale.factor + step.amount + EXTRA;
}
