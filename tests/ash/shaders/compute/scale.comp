#version 460
layout(local_size_x = 4) in;

// Sets 0 and 2 stay empty, and the bindings have gaps.
layout(set = 1, binding = 3) uniform Settings { float factor; vec3 shift; } settings;
layout(set = 3, binding = 1) readonly buffer Source { float values[]; } sources[2];
layout(set = 3, binding = 7) writeonly buffer Result { float values[]; } result;
layout(push_constant) uniform Extra { layout(offset = 16) float bias; } extra;

void main() {
    uint i = gl_GlobalInvocationID.x;
    float difference = sources[0].values[i] - sources[1].values[i];
    result.values[i] = difference * settings.factor + settings.shift.z + extra.bias;
}
