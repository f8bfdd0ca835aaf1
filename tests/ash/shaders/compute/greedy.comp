#version 460
#extension GL_NV_shader_sm_builtins : require
#extension GL_NV_shader_subgroup_partitioned : require
#extension GL_EXT_bfloat16 : require
layout(set = 40, binding = 0) buffer Result { uvec4 value; float real; } result;
layout(push_constant) uniform Far { layout(offset = 8188) uint value; } far;

void main() {
    result.value = subgroupPartitionNV(gl_SMCountNV + far.value);
    result.real = float(bfloat16_t(result.real));
}
