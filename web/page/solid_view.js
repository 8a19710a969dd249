// The scene in 3D, through three.js.
import { themeColour } from '#dom';
import { plus } from '#vectors';

/** @import * as Three from 'three' */
/** @import { Camera } from '#camera' */
/** @import { Mesh, Motion, Recording, Shape } from '#recording' */
/** @typedef {{ recordings: Recording[], colours: string[], frame: number }} Show */

const vertexShader = `
attribute vec3 paint;
varying vec3 local, world, tint, facing;
void main() {
    local = position;
    tint = paint;
    facing = mat3(modelMatrix) * normal;
    world = (modelMatrix * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
}`;

// The ground is chequered so that speed shows, and a ball's eighths alternate so that spin does.
const fragmentShader = `
uniform vec3 colour;
uniform vec4 ball;
uniform float opacity;
uniform bool isGround;
varying vec3 local, world, tint, facing;
const vec3 toSun = vec3(-0.33, -0.42, 0.845);
void main() {
    vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
    vec2 tile = local.xy / (5.0 * ball.w) + 0.001;
    float blur = smoothstep(0.15, 0.5, length(fwidth(tile)));
    if (isGround) {
        float chequer = mix(mod(floor(tile.x) + floor(tile.y), 2.0), 0.5, blur) * step(0.4, abs(normal.z));
        vec3 toBall = (ball.xyz - world) / ball.w;
        float shadow = step(0.0, toBall.z) * (1.0 - smoothstep(0.5, 1.4, length(toBall.xy))) / (1.5 + 0.15 * abs(toBall.z));
        float light = (0.5 + 0.59 * max(dot(normal, toSun), 0.0)) * (1.0 - 0.11 * chequer) * (1.0 - shadow);
        gl_FragColor = vec4((tint.r > 0.5 ? 0.92 * (tint - 1.0) : colour) * light, 1.0);
    } else {
        vec3 own = opacity == 1.0 && local.x * local.y * local.z < 0.0 ? vec3(0.97) : colour;
        gl_FragColor = vec4(own * (0.75 + 0.3 * dot(normalize(facing), toSun)), opacity);
    }
}`;

/** @param {Mesh} mesh */
function groundGeometry({ corners, colours }) {
    const paint = corners.map((_, i) => {
        const colour = colours[Math.floor(i / 9)];
        return colour ? 1 + (colour >> 8 * (2 - i % 3) & 255) / 255 : 0;
    });
    return new THREE.BufferGeometry().setAttribute('position', new THREE.BufferAttribute(corners, 3))
        .setAttribute('paint', new THREE.BufferAttribute(paint, 3));
}

export class SolidView {
    #scene = new THREE.Scene();
    #lens = new THREE.PerspectiveCamera();
    #ball = { value: new THREE.Vector4() };
    #ground = { value: new THREE.Color() };
    #sphere = new THREE.SphereBufferGeometry(1, 24, 16);
    #cylinder = new THREE.CylinderBufferGeometry(1, 1, 1, 24).rotateX(Math.PI / 2);
    /** @type {Map<Mesh, Three.BufferGeometry>} */
    #geometries = new Map();
    /** @type {Map<string, Three.Material>} they are kept, since a shader takes long to compile */
    #materials = new Map();
    /** @type {((frame: number) => void)[]} */
    #movers = [];

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {WebGLRenderingContext} context
     * @param {string} goalColour
     */
    constructor(canvas, context, goalColour) {
        this.renderer = new THREE.WebGLRenderer({ canvas, context });
        this.goalColour = goalColour;
        // So that the first click does not wait for the shaders.
        for (const material of [this.#material(null, 1), this.#material(goalColour, 0.35)]) {
            this.#scene.add(Object.assign(new THREE.Mesh(this.#sphere, material), { frustumCulled: false }));
        }
        this.renderer.render(this.#scene, this.#lens);
    }

    /** @param {Show} show */
    arrange({ recordings, colours }) {
        this.#scene.remove(...this.#scene.children);
        this.#movers = [];
        const [lead] = recordings;
        lead.still.forEach((shape, index) => {
            if (shape.purpose !== 'start') {
                const body = this.#add(shape, shape.colour ?? this.goalColour, shape.purpose === 'pickup' ? 0.95 : 0.35);
                this.#movers.push((frame) => (body.visible = frame <= (lead.gone[index] ?? Infinity)));
            }
        });
        lead.movers.forEach((mover) => this.#addMover(mover, mover.shape.colour ?? colours[0], 1));
        recordings.slice(1).forEach((ghost, i) => this.#addMover(ghost.movers[0], colours[i + 1], 0.6));
    }

    /**
     * @param {Show} show
     * @param {Camera} camera
     */
    draw({ recordings, frame }, camera) {
        const [focus] = recordings[0].movers;
        this.#movers.forEach((move) => move(frame));
        this.#ball.value.set(...focus.at(frame).place, focus.radiusAt(frame));
        this.#ground.value.set(themeColour('ground'));
        Object.assign(this.#lens, {
            fov: 2 * Math.atan(camera.slope) * 180 / Math.PI, aspect: camera.width / camera.height,
            near: camera.distance / 40, far: 3 * camera.distance + 1000,
        }).updateProjectionMatrix();
        this.#lens.position.set(...camera.eye);
        this.#lens.up.set(...camera.axes[2]);
        this.#lens.lookAt(...plus(camera.eye, camera.axes[0]));
        const ratio = Math.min(devicePixelRatio, 2);
        const size = new THREE.Vector2(Math.round(camera.width * ratio), Math.round(camera.height * ratio));
        if (!this.renderer.getSize(new THREE.Vector2()).equals(size)) {
            this.renderer.setSize(size.x, size.y, false);
        }
        this.renderer.setClearColor(themeColour('sky'));
        this.renderer.render(this.#scene, this.#lens);
    }

    /**
     * @param {string | null} colour none for the ground
     * @param {number} opacity
     */
    #material(colour, opacity) {
        const key = `${colour} ${opacity}`;
        const material = this.#materials.get(key) ?? new THREE.ShaderMaterial({
            vertexShader, fragmentShader, side: THREE.DoubleSide, transparent: opacity < 1, depthWrite: opacity > 0.9,
            extensions: { derivatives: true },
            uniforms: {
                ball: this.#ball, opacity: { value: opacity }, isGround: { value: colour === null },
                colour: colour === null ? this.#ground : { value: new THREE.Color(colour) },
            },
        });
        this.#materials.set(key, material);
        return material;
    }

    /**
     * @param {Shape} shape
     * @param {string} colour
     * @param {number} opacity
     */
    #add({ triangles, position, radius, height }, colour, opacity) {
        const body = new THREE.Mesh(height > 0 ? this.#cylinder : this.#sphere, this.#material(colour, opacity));
        if (triangles) {
            body.geometry = this.#geometries.get(triangles) ?? groundGeometry(triangles);
            body.material = this.#material(null, 1);
            this.#geometries.set(triangles, body.geometry);
        } else {
            body.position.set(...position);
            body.scale.set(radius, radius, height || radius);
        }
        this.#scene.add(body);
        return body;
    }

    /**
     * @param {Motion} mover
     * @param {string} colour
     * @param {number} opacity
     */
    #addMover(mover, colour, opacity) {
        const body = this.#add(mover.shape, colour, opacity);
        const scale = body.scale.clone();
        this.#movers.push((frame) => {
            const { place, turn: [w, x, y, z], size } = mover.at(frame);
            body.scale.copy(scale).multiplyScalar(size);
            body.visible = mover.isShownAt(frame);
            body.position.set(...place);
            body.quaternion.set(x, y, z, w);
        });
    }
}
