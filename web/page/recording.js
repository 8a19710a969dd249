// A run, unpacked: its shapes, and where each is at any frame.
import { part, summed } from '#parts';
import { after, plus, rotated } from '#vectors';

/** @import { CastData, MeshData, MotionData, ReplayData, Rotation, ShapeData, Vector } from './data' */
/** @typedef {{ corners: Float32Array, colours: number[] }} Mesh */
/** @typedef {ShapeData & { triangles?: Mesh }} Shape */

/** @type {WeakMap<MeshData, Mesh>} */
const meshes = new WeakMap();

/**
 * @param {ShapeData} shape
 * @returns {Promise<Shape>}
 */
async function withMesh(shape) {
    if (shape.mesh === null) {
        return shape;
    }
    /** @type {MeshData} */
    const data = await part(shape.mesh);
    if (!meshes.has(data)) {
        const millimetres = [...data.corners];
        for (let i = 3; i < millimetres.length; i++) {
            millimetres[i] += millimetres[i - 3];
        }
        meshes.set(data, { corners: Float32Array.from(millimetres, (value) => value / 1000), colours: data.colours });
    }
    return { ...shape, triangles: meshes.get(data) };
}

/**
 * How a ball that never slips would have turned on this way.
 * @param {Vector[]} places
 * @param {number} radius
 */
function rolling(places, radius) {
    /** @type {Rotation} */
    let turn = [1, 0, 0, 0];
    return places.map((place, i) => {
        const [x, y] = plus(place, places[Math.max(i - 1, 0)], -1);
        const way = Math.max(Math.hypot(x, y), 1e-9);
        const sine = Math.sin(way / radius / 2) / way;
        turn = after([Math.cos(way / radius / 2), -y * sine, x * sine, 0], turn);
        return turn;
    });
}

export class Motion {
    /**
     * @param {Shape} shape
     * @param {MotionData} data
     * @param {number} stride
     * @param {boolean} rolls
     */
    constructor(shape, data, stride, rolls) {
        this.shape = shape;
        this.data = data;
        this.stride = stride;
        const [x, y, z, ...turn] = data.values.map((values) => summed(summed(values)));
        /** @type {Vector[]} */
        this.places = x.map((_, i) => [x[i] / 100, y[i] / 100, z[i] / 100]);
        /** @type {Rotation[]} */
        this.turns = turn.length === 0 && rolls ? rolling(this.places, shape.radius)
            : x.map((_, i) => (turn.length === 0 ? [1, 0, 0, 0] : [turn[0][i], turn[1][i], turn[2][i], turn[3][i]]));
    }

    /** @param {number} frame */
    isShownAt(frame) {
        return this.data.first <= frame && frame <= (this.data.until ?? Infinity);
    }

    /**
     * Outside its frames, the nearest pose.
     * @param {number} frame
     */
    at(frame) {
        const length = this.data.last - this.data.first;
        const since = Math.min(Math.max(frame - this.data.first, 0), length);
        const before = Math.floor(since / this.stride);
        const next = Math.min(before + 1, this.places.length - 1);
        const share = (since - before * this.stride) / Math.max(Math.min(this.stride, length - before * this.stride), 1);
        const turn = this.turns[before].map((value, i) => value + (this.turns[next][i] - value) * share);
        return {
            place: plus(this.places[before], plus(this.places[next], this.places[before], -1), share),
            turn: /** @type {Rotation} */ (turn.map((value) => value / Math.hypot(...turn))),
            size: (this.data.sizes[before] ?? 100) / 100,
        };
    }

    /** @param {number} frame */
    radiusAt(frame) {
        return this.shape.radius * this.at(frame).size;
    }

    /**
     * A point of its mesh, on the stage.
     * @param {number} frame
     * @returns {(local: Vector) => Vector}
     */
    placerAt(frame) {
        const { place, turn } = this.at(frame);
        return (local) => plus(place, rotated(turn, local));
    }
}

/** @typedef {ReplayData & { run: number, still: Shape[], movers: Motion[] }} Recording */

/**
 * @param {number} run
 * @param {number} holder the first run of its part
 * @returns {Promise<Recording>}
 */
export async function loadRecording(run, holder) {
    /** @type {Record<number, ReplayData>} */
    const all = await part(`replays-${holder}`);
    const data = all[run];
    /** @type {CastData} */
    const cast = await part(data.cast);
    const [still, moving] = await Promise.all([cast.still, cast.moving].map((shapes) => Promise.all(shapes.map(withMesh))));
    const movers = moving.map((shape, i) => new Motion(shape, data.motions[i], data.stride, data.hasTrail && !shape.triangles));
    return { ...data, run, still, movers };
}

/**
 * Each triangle of the ground, with its colour or 0.
 * @param {Recording} recording
 * @param {number} frame
 * @param {(corners: Vector[], colour: number) => void} visit
 */
export function forEachTriangle(recording, frame, visit) {
    const bodies = [
        ...recording.still.map((shape) => ({ shape, placed: (/** @type {Vector} */ point) => point })),
        ...recording.movers.filter((mover) => mover.isShownAt(frame)).map((mover) => ({ shape: mover.shape, placed: mover.placerAt(frame) })),
    ];
    for (const { shape: { triangles }, placed } of bodies) {
        const all = triangles?.corners ?? [];
        for (let i = 0; i < all.length; i += 9) {
            visit([i, i + 3, i + 6].map((at) => placed([all[at], all[at + 1], all[at + 2]])), triangles?.colours[i / 9] ?? 0);
        }
    }
}
