#version 460
layout(push_constant) uniform Edge { float left; float green; } edge;

void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 8 + vec2(edge.left - 1, -1), 0, 1);
}
