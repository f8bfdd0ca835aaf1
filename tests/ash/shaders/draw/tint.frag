#version 460
layout(binding = 0) readonly buffer Tint { vec4 color; } tint;
layout(location = 0) out vec4 target;

void main() { target = tint.color; }
