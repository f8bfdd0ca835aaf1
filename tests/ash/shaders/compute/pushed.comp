#version 460
layout(set = 1, binding = 0) uniform Source { uint value; } source;
layout(set = 1, binding = 2) buffer Result { uint value; } result;

void main() { result.value = source.value + 1; }
