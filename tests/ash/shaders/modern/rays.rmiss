#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT float distance;
layout(push_constant) uniform Sky { float distance; } sky;

void main() { distance = sky.distance; }
