#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
layout(local_size_x = 2) in;
layout(binding = 0) buffer Picks { uint indices[2]; float reds[2]; } picks;
layout(binding = 1) uniform texture2D spare;
layout(binding = 2) uniform texture2D textures[];

void main() {
    uint i = gl_LocalInvocationID.x, index = picks.indices[i];
    if (index == 99) picks.reds[i] = texelFetch(spare, ivec2(0), 0).r;
    else picks.reds[i] = texelFetch(textures[nonuniformEXT(index)], ivec2(0), 0).r;
}
