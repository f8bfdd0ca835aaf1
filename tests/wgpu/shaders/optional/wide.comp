#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;

layout(binding = 0) coherent buffer Numbers { double real; int64_t whole; uint sum; } numbers;

void main() {
    numbers.real *= 2;
    numbers.whole += 1;
    numbers.sum = subgroupAdd(gl_LocalInvocationIndex);
    subgroupBarrier();
}
