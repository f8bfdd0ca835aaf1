#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(local_size_x = 1) in;

layout(binding = 0) uniform texture2D depth;
layout(binding = 1) uniform samplerShadow compare;
layout(binding = 2) uniform texture2D loaded;
layout(binding = 3) uniform texture2D exact;
layout(binding = 4) uniform sampler nearest;
layout(binding = 5, rgba8) writeonly uniform image2D result;

float center(texture2D image, sampler how) {
    return textureLod(sampler2D(image, how), vec2(0.5), 0).r;
}

void main() {
    float near = textureLod(sampler2DShadow(depth, compare), vec3(0.5, 0.5, 0.25), 0);
    float far = textureLod(sampler2DShadow(depth, compare), vec3(0.5, 0.5, 0.75), 0);
    imageStore(result, ivec2(0), vec4(near, far, texelFetch(loaded, ivec2(0), 0).r, center(exact, nearest)));
}
