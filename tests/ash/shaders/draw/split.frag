#version 460
layout(push_constant) uniform Paint { layout(offset = 16) vec4 color; } paint;
layout(location = 0) out vec4 target;

void main() { target = paint.color; }
