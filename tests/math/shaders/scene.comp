#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require

struct Light { float power; vec3 dir; };
struct Pair { double wide; float narrow; };

layout(binding = 0, std140) uniform Loose {
    mat4 view;
    vec4 color;
    vec3 eye;
    mat3 basis;
    layout(row_major) mat3x2 wide;
    vec2 steps[2];
    Light light;
} loose;

layout(binding = 1, scalar) buffer Tight {
    Light light;
    float first;
    vec4 color;
    mat4 view;
    mat3 basis;
    vec3 points[];
} tight;

layout(binding = 2, std430) buffer Small { float16_t one; f16vec3 three; } small;
layout(binding = 3, scalar) buffer Tails { Pair many[2]; float after; } tails;
layout(binding = 4, std140) uniform Sun { Light light; mat3 basis; } sun;
layout(binding = 5, std430) buffer Trail { uint written; vec3 points[]; } trail;

layout(buffer_reference) buffer Cell;
layout(buffer_reference, std140) buffer Cell { uint counts[2]; Cell next; };
layout(push_constant) uniform Start { Cell first; } start;

void main() {}
