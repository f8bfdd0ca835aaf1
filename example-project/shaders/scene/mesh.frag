#version 450
#include "../common/frame.glsl"

struct Ball {
    vec3 center;
    float radius;
};

layout(set = 1, binding = 0) uniform sampler2D pattern;
layout(set = 1, binding = 1) readonly buffer Occluders {
    uint count;
    Ball balls[];
} occluders;

layout(push_constant) uniform Material {
    float shininess;
    float marble; // 0 for the mosaic, 1 for marble.
} material;

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec2 mosaicUv;
layout(location = 3) in vec2 marbleUv;
layout(location = 4) in vec3 paint;
layout(location = 0) out vec4 color;

// Four taps within the pixel, since the texture has no smaller levels.
vec4 filtered(vec2 at) {
    vec2 a = dFdx(at) * 0.375 + dFdy(at) * 0.125, b = dFdy(at) * 0.375 - dFdx(at) * 0.125;
    return (texture(pattern, at + a) + texture(pattern, at - a)
        + texture(pattern, at + b) + texture(pattern, at - b)) / 4.0;
}

// How much of the sun, and how much of the sky, the balls let through.
vec2 visibility(vec3 normal) {
    vec2 visible = vec2(1.0);
    for (uint i = 0; i < occluders.count; i++) {
        Ball ball = occluders.balls[i];
        vec3 toBall = ball.center - worldPosition;
        float away = length(toBall), along = dot(toBall, frame.sun.direction);
        if (away < ball.radius * 1.01 && material.marble > 0.0) continue; // The ball itself.
        float miss = length(toBall - along * frame.sun.direction) - ball.radius;
        if (along > 0.0) visible.x *= smoothstep(-0.07, 0.07, miss / along);
        visible.y *= 1.0 - max(dot(normal, toBall) / away, 0.0) * pow(ball.radius / away, 2.0);
    }
    return visible;
}

void main() {
    vec3 normal = normalize(worldNormal), toEye = normalize(frame.eye - worldPosition);
    vec4 texel = filtered(mix(mosaicUv, marbleUv, material.marble));
    vec3 marble = mix(paint, vec3(0.85), texel.a);
    vec3 albedo = mix(paint * texel.rgb * texel.rgb, marble, material.marble);

    vec2 visible = visibility(normal);
    vec3 sun = frame.sun.color * max(dot(normal, frame.sun.direction), 0.0) * visible.x;
    float highlight = max(dot(normal, normalize(toEye + frame.sun.direction)), 0.0);
    float glint = pow(highlight, material.shininess) * material.shininess / 80.0;
    float fresnel = 0.04 + 0.6 * pow(1.0 - max(dot(normal, toEye), 0.0), 5.0);
    vec3 sky = albedo * skyLight(normal) + fresnel * skyLight(reflect(-toEye, normal));
    color = develop(sun * (albedo + glint) + sky * visible.y);
}
