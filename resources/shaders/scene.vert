#version 330 core
// For every surface of a replay. `surface` is the Surface of ui/scene/scene_graph.cpp.

in vec3 vertexPosition;
in vec3 vertexNormal;   // of a trail: the way that it runs
in vec3 vertexColor;    // of a trail; of ground, 1 more than its own colour, or 0 if it has none
in vec2 vertexTexCoord; // of a trail: which edge this is, and at which frame

uniform mat4 modelMatrix;
uniform mat4 viewProjection;
uniform vec2 trailWidth; // half of it, as a share of half the picture's width and height
uniform int surface;

out vec3 world;
out vec3 local;
out vec3 smoothNormal;
out vec3 paintOrTrail;
out float trailFrame;

const int trail = 3;

void main() {
    local = vertexPosition;
    world = (modelMatrix * vec4(vertexPosition, 1.0)).xyz;
    smoothNormal = mat3(modelMatrix) * vertexNormal;
    paintOrTrail = vertexColor;
    trailFrame = vertexTexCoord.y;
    gl_Position = viewProjection * vec4(world, 1.0);
    if (surface == trail) { // a ribbon that faces the camera, equally wide at any distance
        vec4 ahead = viewProjection * vec4(vertexNormal, 0.0);
        vec2 along = (ahead.xy * gl_Position.w - gl_Position.xy * ahead.w) / trailWidth;
        vec2 across = vec2(-along.y, along.x) / max(length(along), 1e-9);
        gl_Position.xy += across * vertexTexCoord.x * trailWidth * gl_Position.w;
    }
}
