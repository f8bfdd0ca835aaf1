#pragma once

float random(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(1597334677u, 3812015801u);
    return float(((bits.x ^ bits.y) * 1597334677u) >> 8) / 16777216.0;
}

float smoothNoise(vec2 at) {
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, fract(at));
    return mix(
        mix(random(cell), random(cell + vec2(1, 0)), t.x),
        mix(random(cell + vec2(0, 1)), random(cell + vec2(1, 1)), t.x),
        t.y);
}

float turbulence(vec2 at) {
    float sum = 0.0;
    for (float scale = 1.0; scale < 32.0; scale *= 2.0) sum += smoothNoise(at * scale) / scale;
    return sum / 2.0;
}
