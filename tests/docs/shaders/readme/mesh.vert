#version 450
layout(binding = 0) uniform Camera { mat4 view_proj; vec3 eye; } camera;
layout(location = 0) in vec3 position;
layout(location = 0) out vec3 world;

void main() {
    world = position;
    gl_Position = camera.view_proj * vec4(position, 1.0);
}
