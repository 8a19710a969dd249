#version 330 core
// A shadow map has depths alone.

void main() {}
