#version 450
#include "../common/frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 placement; // The centre and the radius.
layout(location = 3) in vec4 tint;

layout(location = 0) out vec3 worldPosition;
layout(location = 1) out vec3 worldNormal;
layout(location = 2) out vec2 mosaicUv;
layout(location = 3) out vec2 marbleUv;
layout(location = 4) out vec3 paint;

void main() {
    worldPosition = placement.xyz + position * placement.w;
    worldNormal = normal;
    mosaicUv = position.xz * 0.5 + 0.5;
    // Each ball has its veins at an angle of its own.
    float turn = placement.x * 2.0 + 0.6;
    vec2 front = vec2(position.x, position.y * 0.9 - position.z * 0.4);
    marbleUv = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * front * 0.45 + 0.5;
    paint = pow(tint.rgb, vec3(2.2));
    gl_Position = frame.viewProjection * vec4(worldPosition, 1.0);
}
