#version 460
layout(location = 0) in vec2 corner;
layout(location = 2) in mat2 place;
layout(location = 5) in vec4 color;
layout(location = 0) out vec4 shade;

// The columns of `place` are the tile's first corner and its size.
void main() {
    gl_Position = vec4(place[0] + corner * place[1], 0, 1);
    shade = color;
}
