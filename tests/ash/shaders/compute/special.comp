#version 460
layout(local_size_x = 2, local_size_x_id = 7) in;
layout(constant_id = 3) const bool NEGATE = false;
layout(constant_id = 1) const float STEP = 0.5;
layout(binding = 0) buffer Result { float values[4]; } result;

void main() {
    result.values[gl_LocalInvocationID.x] = (NEGATE ? -STEP : STEP) * (gl_LocalInvocationID.x + 1);
}
