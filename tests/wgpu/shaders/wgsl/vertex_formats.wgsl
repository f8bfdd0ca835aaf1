@vertex
fn main(
    @location(0) bgra: vec4f,
    @location(1) packed: vec4f,
    @location(2) byte: u32,
    @location(3) shorts: vec2f,
    @location(4) halves: vec4f,
    @location(5) integers: vec3i,
) -> @builtin(position) vec4f {
    return bgra + packed + f32(byte) + shorts.xyxy + halves + vec4f(integers.xyzz);
}
