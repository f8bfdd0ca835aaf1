#version 450
// The apex is at +Y.
const vec2 CORNERS[3] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(0, 1));
layout(push_constant) uniform Place { float depth; } place;

void main() {
    gl_Position = vec4(CORNERS[gl_VertexIndex], place.depth, 1);
}
