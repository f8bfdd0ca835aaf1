#version 460
layout(binding = 0) uniform usamplerBuffer source;
layout(binding = 1, r32ui) writeonly uniform uimageBuffer doubled;
layout(binding = 2, rgba8) writeonly uniform image2D picture;

void main() {
    uint value = texelFetch(source, 0).r;
    imageStore(doubled, 0, uvec4(value * 2));
    imageStore(picture, ivec2(1, 0), vec4(value / 255.0, 0, 0, 1));
}
