#version 460
layout(binding = 0) buffer Tint { vec4 color; } tint;
layout(binding = 1) uniform Clock { float time; } clock;

void main() { tint.color = vec4(clock.time, 0, 1, 1); }
