#version 450
#include "../common/frame.glsl"

layout(location = 0) out vec3 direction;

// One triangle that covers the screen, behind everything else.
void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, 1.0, 1.0);
    vec4 far = inverse(frame.viewProjection) * gl_Position;
    direction = far.xyz / far.w - frame.eye;
}
