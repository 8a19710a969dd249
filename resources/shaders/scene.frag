#version 330 core

in vec3 world;
in vec3 local;
in vec3 smoothNormal;
in vec3 paintOrTrail;
in float trailFrame;

uniform int surface;
uniform vec4 colour;
uniform vec3 eye;
uniform vec4 ball; // its centre and radius, for the shadow
uniform float tile; // metres
uniform float frame;

out vec4 pixel;

const int ground = 0;
const int actor = 1;
const int glass = 2;
const vec3 toSun = vec3(-0.33, -0.42, 0.845);

// From 0 to 1, averaged over the pixel so that far tiles do not flicker.
float chequer(vec2 at) {
    vec2 width = fwidth(at) + 1e-4;
    vec2 wave = 2.0 * (abs(fract((at - 0.5 * width) * 0.5) - 0.5) - abs(fract((at + 0.5 * width) * 0.5) - 0.5)) / width;
    return 0.5 - 0.5 * wave.x * wave.y;
}

float shadow() {
    float height = (ball.z - world.z) / ball.w;
    float away = length(world.xy - ball.xy) / ball.w;
    float under = 1.0 - smoothstep(0.5, 1.35 + 0.08 * height, away);
    return height < 0.0 ? 0.0 : 0.6 * under / (0.9 + 0.1 * height);
}

void main() {
    vec3 toEye = normalize(eye - world);
    if (surface == ground) {
        vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
        float level = smoothstep(0.3, 0.5, abs(normal.z));
        float tiles = 1.0 - 0.11 * chequer(local.xy / tile + 0.001) * level;
        float light = (0.5 + 0.59 * max(dot(normal, toSun), 0.0)) * mix(0.86, 1.0, level);
        vec3 paint = paintOrTrail.r > 0.5 ? 0.92 * (paintOrTrail - 1.0) : colour.rgb;
        pixel = vec4(paint * tiles * light * (1.0 - shadow()), 1.0);
    } else if (surface == actor) { // its eighths alternate, so that spin shows
        vec3 normal = normalize(smoothNormal);
        vec3 paint = local.x * local.y * local.z > 0.0 ? colour.rgb : vec3(0.97);
        float shine = pow(max(dot(normal, normalize(toSun + toEye)), 0.0), 50.0);
        pixel = vec4(paint * (0.72 + 0.33 * dot(normal, toSun)) + 0.4 * shine, 1.0);
    } else if (surface == glass) {
        float rim = pow(1.0 - abs(dot(normalize(smoothNormal), toEye)), 2.0);
        pixel = vec4(colour.rgb, mix(colour.a, 0.95, rim));
    } else if (trailFrame <= frame) {
        pixel = vec4(paintOrTrail, 1.0);
    } else {
        discard;
    }
}
