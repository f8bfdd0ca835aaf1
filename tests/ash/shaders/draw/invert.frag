#version 460
layout(input_attachment_index = 0, binding = 0) uniform subpassInput before;
layout(location = 0) out vec4 target;

void main() { target = vec4(1 - subpassLoad(before).rgb, 1); }
