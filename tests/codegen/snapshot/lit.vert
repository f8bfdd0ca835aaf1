#version 450
#include "scene.glsl"
layout(push_constant) uniform Draw { mat4 model; mat3 normalMatrix; } draw;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 worldNormal;
void main() {
    worldNormal = draw.normalMatrix * normal;
    gl_Position = camera.viewProj * draw.model * vec4(position, 1.0);
}
