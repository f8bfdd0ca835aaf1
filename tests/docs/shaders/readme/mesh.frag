#version 450
layout(binding = 0) uniform Camera { mat4 view_proj; vec3 eye; } camera;
layout(location = 0) in vec3 world;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(normalize(camera.eye - world), 1.0);
}
