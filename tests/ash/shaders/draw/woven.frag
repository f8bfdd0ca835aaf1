#version 460
layout(push_constant) uniform Paint { layout(offset = 4) float green; layout(offset = 12) float blue; } paint;
layout(location = 0) out vec4 target;

// W is 1. It keeps Mesa 26.2 off a fast path that reads every push constant from offset 0.
void main() { target = vec4(0, paint.green, paint.blue, 1) / gl_FragCoord.w; }
