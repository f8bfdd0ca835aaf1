#version 450
#include "scene.glsl"
struct Light { vec3 direction; float power; vec3 color; };
layout(set = 1, binding = 0, std430) readonly buffer Lights { uint count; Light all[]; } lights;
layout(constant_id = 0) const float AMBIENT = 0.125;
layout(location = 0) in vec3 worldNormal;
layout(location = 0) out vec4 color;
void main() { color = vec4(lights.all[0].color * dot(worldNormal, camera.eye) + AMBIENT, 1.0); }
