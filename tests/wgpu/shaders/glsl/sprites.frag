#version 450
#include "sprites.glsl"
layout(location = 0) in vec4 between;
layout(location = 0) out vec4 color;

void main() {
    color = between * texture(sampler2D(image, linear), vec2(0.5));
    atomicAdd(fragments.count, 1);
}
