#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_vote : require
layout(binding = 0) buffer Result { int64_t wide; uint narrow; } result;

void main() {
    if (subgroupAll(true)) result.wide = int64_t(uint8_t(result.narrow)) << 40;
}
