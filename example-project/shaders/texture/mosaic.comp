#version 450
#include "noise.glsl"

// Paints a round mosaic into the colour of a texture, and the veins of marble into its alpha.

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 0) const uint RINGS = 12;

layout(binding = 0, rgba8) writeonly uniform image2D target;
layout(push_constant) uniform Palette {
    vec3 stones[3];
    vec3 grout;
} palette;

const float TURN = 6.2831853;

vec3 mosaic(vec2 at) {
    float radius = length(at) * RINGS, ring = min(floor(radius), RINGS - 1.0);
    float tiles = 6.0 * ring + 3.0, around = (atan(at.y, at.x) / TURN + 0.5) * tiles;
    vec2 tile = vec2(ring, floor(around));
    vec2 within = vec2(radius - ring, fract(around));

    bool isBand = ring == RINGS - 2.0 || ring == floor(RINGS * 0.55);
    vec3 stone = palette.stones[isBand ? 1 + int(tile.y) % 3 / 2 : 0];
    stone *= 0.78 + 0.14 * random(tile) + 0.16 * turbulence(at * 24.0);
    vec2 edge = min(within, 1.0 - within);
    return mix(palette.grout, stone, smoothstep(0.02, 0.06, min(edge.x, edge.y)));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 at = (vec2(texel) + 0.5) / vec2(imageSize(target)) * 2.0 - 1.0;
    float wave = sin(at.x * 4.0 + at.y * 2.0 + turbulence(at * 1.6 + 8.0) * 11.0);
    imageStore(target, texel, vec4(mosaic(at), 0.75 * pow(1.0 - abs(wave), 4.0)));
}
