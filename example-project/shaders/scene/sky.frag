#version 450
#include "../common/frame.glsl"

layout(location = 0) in vec3 direction;
layout(location = 0) out vec4 color;

void main() {
    color = develop(skyLight(normalize(direction)));
}
