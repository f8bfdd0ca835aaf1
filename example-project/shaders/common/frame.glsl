// What all shaders of the scene share: set 0, and the sky.
#pragma once

struct Sun {
    vec3 direction;
    vec3 color;
};

layout(set = 0, binding = 0) uniform Frame {
    mat4 viewProjection;
    vec3 eye;
    float exposure;
    Sun sun;
} frame;

vec3 skyLight(vec3 direction) {
    vec3 ground = vec3(0.012, 0.016, 0.035);
    vec3 horizon = vec3(0.42, 0.25, 0.26);
    vec3 zenith = vec3(0.16, 0.26, 0.50);
    vec3 lower = mix(ground, horizon, pow(smoothstep(-0.9, 0.1, direction.y), 4.0));
    return mix(lower, zenith, smoothstep(0.05, 0.6, direction.y));
}

vec4 develop(vec3 light) {
    return vec4(1.0 - exp(-light * frame.exposure), 1.0);
}
