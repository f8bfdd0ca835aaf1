#version 460
layout(push_constant) uniform Edge { float left; layout(offset = 8) float top; } edge;

void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 8 + vec2(edge.left - 1, edge.top), 0, 1);
}
