#version 460
layout(binding = 0) uniform Term { uint value; } terms[2];
layout(binding = 1) buffer Sum { uint value; } sum;

void main() { sum.value = terms[0].value * 100 + terms[1].value; }
