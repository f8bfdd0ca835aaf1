#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node { uint value; Node next; };
layout(push_constant) uniform Walk { uint steps; Node first; } walk;

void main() {
    Node node = walk.first;
    for (uint i = 0; i < walk.steps; i++) {
        node.next.value += node.value;
        node = node.next;
    }
}
