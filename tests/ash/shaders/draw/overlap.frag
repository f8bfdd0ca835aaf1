#version 460
layout(push_constant) uniform Paint { layout(offset = 4) float green; float blue; } paint;
layout(location = 0) out vec4 target;

void main() { target = vec4(0, paint.green, paint.blue, 1); }
