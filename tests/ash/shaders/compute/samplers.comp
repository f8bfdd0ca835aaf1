#version 460
layout(binding = 0) uniform sampler fixedAlone;
layout(binding = 1) uniform sampler2D fixedPair[2];
layout(binding = 2) uniform texture2D plain;
layout(binding = 3) uniform sampler loose;
layout(binding = 4) uniform sampler2D combined;
layout(binding = 5) buffer Result { float reds[5]; } result;

void main() {
    // Outside the image, a sampler shows whether it repeats or has a border.
    vec2 outside = vec2(2.5);
    result.reds = float[](
        textureLod(sampler2D(plain, fixedAlone), outside, 0).r,
        textureLod(fixedPair[0], outside, 0).r,
        textureLod(fixedPair[1], outside, 0).r,
        textureLod(sampler2D(plain, loose), outside, 0).r,
        textureLod(combined, outside, 0).r);
}
