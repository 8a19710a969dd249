#version 330 core
// For every surface of a replay. `surface` is the Surface of ui/scene/scene_graph.h.

in vec3 vertexPosition;
in vec3 vertexNormal;   // of ground, zero where it is flat; of a ribbon, the way that it runs
in vec3 vertexColor;    // of a trail; of ground, 1 more than its own colour, or 0 if it has none
in vec2 vertexTexCoord; // of a ribbon: which side this is, and at which frame

uniform mat4 modelMatrix;
uniform mat4 viewProjection;
uniform vec3 eye;
uniform vec2 pen;       // a thin line's width, as a share of the picture's width and height
uniform float penAngle; // the same, in radians
uniform int surface;
uniform int rank;

out vec3 world;
out vec3 local;
out vec3 smoothNormal;
out vec3 paintOrTrail;
out vec2 uvOrFrame;

const int trail = 3;
const int edge = 4;
const float depthPerRank = 24.0 / 8388608.0; // 24 steps of a 24-bit depth

void main() {
    local = vertexPosition;
    world = (modelMatrix * vec4(vertexPosition, 1.0)).xyz;
    smoothNormal = mat3(modelMatrix) * vertexNormal;
    paintOrTrail = vertexColor;
    uvOrFrame = vertexTexCoord;
    // An edge comes forward, or the ground that it borders would cut into its width.
    gl_Position = viewProjection * vec4(mix(world, eye, surface == edge ? 3.0 * penAngle : 0.0), 1.0);
    gl_Position.z -= float(rank) * depthPerRank * gl_Position.w;
    if (surface >= trail) {
        vec2 width = (surface == trail ? 3.0 : 1.3) * pen;
        vec4 ahead = viewProjection * vec4(smoothNormal, 0.0);
        vec2 along = (ahead.xy * gl_Position.w - gl_Position.xy * ahead.w) / width;
        vec2 across = vec2(-along.y, along.x) / max(length(along), 1e-9);
        gl_Position.xy += across * vertexTexCoord.x * width * gl_Position.w;
    }
}
