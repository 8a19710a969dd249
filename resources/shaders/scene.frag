#version 330 core

in vec3 world;
in vec3 local;
in vec3 smoothNormal;
in vec3 paintOrTrail;
in vec2 uvOrFrame;

uniform int surface;
uniform vec4 colour;
uniform vec4 edgeColour;
uniform bool hasImage;
uniform bool isDecal;
uniform sampler2D image;
uniform vec3 eye;
uniform vec4 ball;       // its centre and radius
uniform bool clearsView; // of the ball
uniform float tile;      // metres
uniform float frame;
uniform vec3 toSun;
uniform mat4 sunProjection;
uniform sampler2DShadow shadowMap;
uniform float shadowTexel; // metres; 0 without shadows

out vec4 pixel;

const int ground = 0;
const int actor = 1;
const int glass = 2;
const int edge = 4;

// From 0 to 1, averaged over the pixel so that far tiles do not flicker.
float chequer(vec2 at) {
    vec2 width = fwidth(at) + 1e-4;
    vec2 wave = 2.0 * (abs(fract((at - 0.5 * width) * 0.5) - 0.5) - abs(fract((at + 0.5 * width) * 0.5) - 0.5)) / width;
    return 0.5 - 0.5 * wave.x * wave.y;
}

// The ball's shadow falls straight down, and so tells where it will land.
float underBall() {
    float height = (ball.z - world.z) / ball.w;
    float away = length(world.xy - ball.xy) / ball.w;
    float under = 1.0 - smoothstep(0.5, 1.35 + 0.08 * height, away);
    return height < 0.0 ? 0.0 : 0.6 * under / (0.9 + 0.1 * height);
}

// It is looked up a little off the surface, which would otherwise shade itself in stripes.
float sunlit(vec3 normal) {
    vec3 at = 0.5 + 0.5 * (sunProjection * vec4(world + 1.6 * shadowTexel * normal, 1.0)).xyz;
    return shadowTexel == 0.0 || at != clamp(at, 0.0, 1.0) ? 1.0 : texture(shadowMap, at);
}

// What stands between the eye and a followed ball keeps one pixel in four, since blending would need sorting.
bool fades() {
    vec3 toBall = ball.xyz - eye;
    float along = dot(world - eye, toBall) / dot(toBall, toBall);
    float aside = length(world - eye - along * toBall) / (along * ball.w);
    ivec2 cell = ivec2(gl_FragCoord.xy) & 1;
    float kept = 0.25 + 0.75 * smoothstep(4.0, 7.0, aside);
    return along < 1.0 - ball.w / length(toBall) && (world.z - ball.z) * sign(eye.z - ball.z) > 0.0 &&
           float(2 * (cell.x ^ cell.y) + cell.y) + 0.5 > 4.0 * kept;
}

vec3 groundPixel() {
    vec3 facet = normalize(cross(dFdx(world), dFdy(world)));
    vec3 normal = dot(smoothNormal, smoothNormal) < 0.01 ? facet : normalize(faceforward(smoothNormal, -facet, smoothNormal));
    float level = smoothstep(0.3, 0.5, abs(normal.z));
    vec3 paint = paintOrTrail.r > 0.5 ? 0.92 * (paintOrTrail - 1.0) : colour.rgb;
    paint *= 1.0 - 0.11 * chequer(local.xy / tile + 0.001) * level;
    if (hasImage) {
        vec4 texel = texture(image, vec2(uvOrFrame.x, 1.0 - uvOrFrame.y));
        if (texel.a < (isDecal ? 0.5 : 0.1)) {
            discard;
        }
        paint = colour.rgb * pow(texel.rgb, vec3(0.8)); // lighter, so that trails and layers stand out
    }
    float sun = max(dot(normal, toSun), 0.0) * mix(0.35, 1.0, sunlit(facet));
    return paint * (0.52 + 0.58 * sun) * mix(0.86, 1.0, level) * (1.0 - underBall());
}

void main() {
    vec3 toEye = normalize(eye - world);
    if (surface == ground || surface == edge) {
        pixel = surface == edge ? edgeColour : vec4(groundPixel(), 1.0);
        if (clearsView && fades()) {
            discard;
        }
    } else if (surface == actor) { // its eighths alternate, so that spin shows
        vec3 normal = normalize(smoothNormal);
        vec3 paint = local.x * local.y * local.z > 0.0 ? colour.rgb : vec3(0.97);
        float shine = pow(max(dot(normal, normalize(toSun + toEye)), 0.0), 50.0);
        pixel = vec4(paint * (0.72 + 0.33 * dot(normal, toSun)) + 0.4 * shine, 1.0);
    } else if (surface == glass) {
        float rim = pow(1.0 - abs(dot(normalize(smoothNormal), toEye)), 2.0);
        pixel = vec4(colour.rgb, mix(colour.a, 0.95, rim));
    } else if (uvOrFrame.y <= frame) { // its alpha counts only in the pass that draws what is hidden
        pixel = vec4(paintOrTrail, 0.28);
    } else {
        discard;
    }
}
