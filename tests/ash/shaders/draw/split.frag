#version 460
layout(push_constant) uniform Paint { layout(offset = 16) vec4 color; } paint;
layout(location = 0) out vec4 target;

// W is 1. It keeps Mesa 26.2 off a fast path that reads every push constant from offset 0.
void main() { target = paint.color / gl_FragCoord.w; }
