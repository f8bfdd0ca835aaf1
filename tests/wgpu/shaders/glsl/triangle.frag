#version 450
layout(push_constant) uniform Paint { layout(offset = 16) vec4 color; } paint;
layout(location = 0) out vec4 color;

void main() {
    color = paint.color;
}
