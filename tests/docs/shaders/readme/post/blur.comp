#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) readonly uniform image2D source;
layout(binding = 1, rgba8) writeonly uniform image2D target;
layout(push_constant) uniform Settings { float radius; } settings;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    ivec2 reach = ivec2(settings.radius, 0);
    imageStore(target, at, (imageLoad(source, at - reach) + imageLoad(source, at + reach)) / 2.0);
}
