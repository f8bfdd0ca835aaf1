#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) buffer Cell { uint value; } cells[];
layout(push_constant) uniform Pick { uint index; } pick;

void main() { cells[pick.index].value = 7; }
