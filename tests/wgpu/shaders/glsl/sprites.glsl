layout(binding = 0) uniform texture2D image;
layout(binding = 1) uniform sampler linear;
layout(binding = 2) buffer Fragments { uint count; } fragments;
