// Where the replay is seen from. A drag turns it, and with Shift or two fingers moves it; a wheel or a pinch zooms.
import { forEachTriangle } from '#recording';
import { cross, dot, plus } from '#vectors';

/** @import { Vector } from './data' */
/** @import { Recording } from '#recording' */
/** @typedef {'orbit' | 'follow' | 'top'} CameraMode */

const first = { yaw: 0.42, pitch: 0.6, zoom: 1 }; // radians
const followDistance = 36; // in radii of the ball

/** @type {(yaw: number, pitch: number) => Vector[]} forward, right and up */
function axesOf(yaw, pitch) {
    /** @type {Vector[]} */
    const [forward, right] = [
        [-Math.sin(yaw) * Math.cos(pitch), Math.cos(yaw) * Math.cos(pitch), -Math.sin(pitch)], [Math.cos(yaw), Math.sin(yaw), 0]];
    return [forward, right, cross(right, forward)];
}

export class Camera {
    /** @type {CameraMode} */
    mode = 'orbit';
    #turn = { ...first };
    /** @type {Vector} */
    #pan = [0, 0, 0];
    /** @type {Vector[]} */
    #landmarks = [];
    /** @type {Vector} */
    #middle = [0, 0, 0];
    /** @type {Map<number, [number, number]>} */
    #fingers = new Map();

    // Of the last call of `aim`.
    width = 1;
    height = 1;
    slope = 1; // of the view's upper edge
    distance = 1;
    axes = axesOf(0, 0);
    /** @type {Vector} */
    eye = [0, 0, 0];

    /**
     * @param {HTMLElement} view
     * @param {() => void} changed
     */
    constructor(view, changed) {
        view.onpointerdown = (event) => {
            view.setPointerCapture(event.pointerId);
            this.#fingers.set(event.pointerId, [event.clientX, event.clientY]);
        };
        view.onlostpointercapture = (event) => this.#fingers.delete(event.pointerId);
        view.onpointermove = (event) => {
            if (this.#fingers.has(event.pointerId)) {
                this.#drag(event);
                changed();
            }
        };
        view.addEventListener('wheel', (event) => {
            event.preventDefault();
            this.#zoomBy(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 60) / 300));
            changed();
        }, { passive: false });
        view.ondblclick = () => {
            this.reset();
            changed();
        };
    }

    reset() {
        this.#turn = { ...first };
        this.#pan = [0, 0, 0];
    }

    /** @param {Recording} recording */
    frameStage(recording) {
        /** @type {Vector[]} */
        const points = recording.still.filter((shape) => !shape.triangles).map(({ position, radius }) => plus(position, [0, 0, radius]));
        forEachTriangle(recording, 0, (corners) => points.push(...corners));
        const ends = [Math.min, Math.max].map((pick) => /** @type {Vector} */ (
            [0, 1, 2].map((axis) => points.reduce((end, point) => pick(end, point[axis]), points[0][axis]))));
        this.#middle = plus(ends[0], plus(ends[1], ends[0], -1), 0.5);
        this.#landmarks = points.length < 3000 ? points
            : Array.from({ length: 8 }, (_, corner) => [ends[corner & 1][0], ends[corner >> 1 & 1][1], ends[corner >> 2][2]]);
        this.reset();
    }

    /**
     * @param {HTMLElement} view
     * @param {Vector} ball
     * @param {number} radius
     */
    aim(view, ball, radius) {
        const top = this.mode === 'top';
        [this.width, this.height] = [view.clientWidth, view.clientHeight];
        this.slope = top ? 0.035 : 0.325;
        this.axes = top ? axesOf(0, Math.PI / 2) : axesOf(this.#turn.yaw, this.#turn.pitch);
        // Framed from the first angle, so that the stage keeps its size while the camera goes round it.
        const [forward, right, up] = top ? this.axes : axesOf(first.yaw, first.pitch);
        const fitting = this.#landmarks.reduce((most, point) => {
            const offset = plus(point, this.#middle, -1);
            const aside = Math.max(Math.abs(dot(offset, right)) * this.height / this.width, Math.abs(dot(offset, up)));
            return Math.max(most, 1.06 * aside / this.slope - dot(offset, forward));
        }, 1);
        const follows = this.mode === 'follow';
        this.distance = (follows ? followDistance * radius : fitting) / this.#turn.zoom;
        this.eye = plus(follows ? ball : plus(this.#middle, this.#pan), this.axes[0], -this.distance);
    }

    /**
     * Nothing for a point behind the camera.
     * @param {Vector} point
     * @returns {[x: number, y: number, pixelsPerMetre: number] | undefined}
     */
    project(point) {
        const [ahead, across, up] = this.axes.map((axis) => dot(plus(point, this.eye, -1), axis));
        const scale = this.height / 2 / this.slope / ahead;
        return ahead > this.distance / 40 ? [this.width / 2 + across * scale, this.height / 2 - up * scale, scale] : undefined;
    }

    /** @param {number} factor */
    #zoomBy(factor) {
        this.#turn.zoom = Math.min(Math.max(this.#turn.zoom * factor, 0.1), 30);
    }

    /** @param {PointerEvent} event */
    #drag(event) {
        const spread = () => {
            const [a, b] = this.#fingers.values();
            return b ? Math.hypot(a[0] - b[0], a[1] - b[1]) + 1 : 1;
        };
        const [x, y] = this.#fingers.get(event.pointerId) ?? [0, 0];
        const before = spread();
        this.#fingers.set(event.pointerId, [event.clientX, event.clientY]);
        this.#zoomBy(spread() / before);
        const [across, down] = [event.clientX - x, event.clientY - y];
        if (event.shiftKey || this.#fingers.size > 1 || this.mode === 'top') {
            const metres = 2 * this.slope * this.distance / this.height / this.#fingers.size;
            this.#pan = plus(plus(this.#pan, this.axes[1], -across * metres), this.axes[2], down * metres);
        } else {
            this.#turn.yaw -= across * 0.007;
            this.#turn.pitch = Math.min(Math.max(this.#turn.pitch + down * 0.007, -0.35), 1.55);
        }
    }
}
