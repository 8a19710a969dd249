#version 330 core
// The ground as the sun sees it.

in vec3 vertexPosition;

uniform mat4 modelMatrix;
uniform mat4 sunProjection;

void main() {
    gl_Position = sunProjection * modelMatrix * vec4(vertexPosition, 1.0);
}
