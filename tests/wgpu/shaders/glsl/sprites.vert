#version 450
#include "sprites.glsl"
layout(location = 0) in vec2 corner;
layout(location = 1) in float shift;
layout(location = 2) in vec4 tint;
layout(location = 0) out vec4 between;

void main() {
    gl_Position = vec4(corner.x + shift, corner.y, 0, 1);
    between = tint;
}
