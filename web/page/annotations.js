// What is painted over the scene: trails, layers, names and states.
import { cleared, themeColour } from '#dom';
import { plus } from '#vectors';

/** @import { ItemData, LayerData, Vector } from './data' */
/** @import { Camera } from '#camera' */
/** @import { Motion } from '#recording' */
/** @import { Show } from '#solid_view' */

export class Annotations {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {Camera} camera
     */
    constructor(canvas, camera) {
        this.pen = cleared(canvas);
        this.camera = camera;
        this.ink = themeColour('ink');
        this.sky = themeColour('sky');
    }

    /** @param {Show} show */
    drawRuns({ recordings, colours, frame }) {
        const [lead] = recordings;
        recordings.forEach(({ movers: [focus], hasTrail }, i) => hasTrail && this.#trail(focus, frame, colours[i]));
        for (const { purpose, position, radius, name } of lead.still) {
            const at = purpose === 'start' || purpose === 'goal' ? this.camera.project(position) : undefined;
            if (at) {
                this.#text(name, at[0] + radius * at[2] + 8, at[1] + 14, 'left');
            }
        }
        lead.states.forEach(([name, changes], line) => {
            const state = changes.filter(([since]) => since <= frame).at(-1);
            this.#text(state ? `${name}: ${state[1]}` : '', 8, this.camera.height - 8 - 16 * line, 'left');
        });
    }

    /**
     * @param {LayerData} layer
     * @param {string} colour
     * @param {number} frame
     */
    drawLayer(layer, colour, frame) {
        for (const item of layer.items) {
            if (item[1] <= frame && frame <= item[2]) {
                Object.assign(this.pen, { strokeStyle: colour, fillStyle: colour, lineWidth: 2, globalAlpha: 1 });
                this.#item(item);
            }
        }
        this.pen.globalAlpha = 1;
    }

    /** @type {(text: string, x: number, y: number, textAlign: CanvasTextAlign) => void} */
    #text(text, x, y, textAlign) {
        Object.assign(this.pen, { textAlign, strokeStyle: this.sky, fillStyle: this.ink, lineWidth: 3 });
        this.pen.strokeText(text, x, y);
        this.pen.fillText(text, x, y);
    }

    /** @param {Vector[]} points */
    #path(points) {
        this.pen.beginPath();
        for (const at of points.map((point) => this.camera.project(point))) {
            if (at) {
                this.pen.lineTo(at[0], at[1]);
            }
        }
        return this.pen;
    }

    /** @type {(x: number, y: number, radius: number) => CanvasRenderingContext2D} */
    #circle(x, y, radius) {
        this.pen.beginPath();
        this.pen.arc(x, y, radius, 0, 2 * Math.PI);
        return this.pen;
    }

    /** @type {(focus: Motion, frame: number, colour: string) => void} */
    #trail(focus, frame, colour) {
        const { place } = focus.at(frame);
        Object.assign(this.pen, { strokeStyle: colour, lineWidth: 2, globalAlpha: 0.75 });
        this.#path([...focus.places.slice(0, Math.floor(frame / focus.stride) + 1), place]).stroke();
        this.pen.globalAlpha = 1;
        const at = this.camera.project(place);
        if (at && focus.shape.radius * at[2] < 5) { // too far away to be seen
            this.#circle(at[0], at[1], 8).stroke();
        }
    }

    /** @param {ItemData} item */
    #item([primitive, , , fromCentimetres, toCentimetres, percent, text]) {
        const [from, to] = [fromCentimetres, toCentimetres].map((point) => plus([0, 0, 0], point, 0.01));
        const start = this.camera.project(from);
        if (!start) {
            return;
        }
        const [x, y] = start;
        const { pen } = this;
        const draw = {
            line: () => Object.assign(this.#path([from, to]), { lineWidth: 1, globalAlpha: 0.5 }).stroke(),
            path: () => this.#path([from, to]).stroke(),
            arrow: () => this.#arrow(x, y, to),
            dot: () => this.#circle(x, y, 2.8).fill(),
            ring: () => Object.assign(this.#circle(x, y, 2.4), { lineWidth: 1.2 }).stroke(),
            circle: () => Object.assign(this.#path(Array.from({ length: 49 }, (_, i) =>
                plus(from, [Math.cos(i * Math.PI / 24), Math.sin(i * Math.PI / 24), 0], Math.hypot(...plus(to, from, -1))))), { lineWidth: 1 }).stroke(),
            tile: () => Object.assign(this.#path([from, [to[0], from[1], from[2]], [to[0], to[1], from[2]], [from[0], to[1], from[2]]]),
                { globalAlpha: 0.12 + 0.005 * Math.min(Math.max(percent, 0), 100) }).fill(),
            bar: () => {
                pen.fillRect(x - 11, y - 2, 0.22 * Math.min(Math.max(percent, 0), 100), 4);
                Object.assign(pen, { strokeStyle: this.ink, lineWidth: 0.6 }).strokeRect(x - 11, y - 2, 22, 4);
            },
            label: () => this.#text(text, x, y, 'center'),
        };
        draw[primitive]();
    }

    /** @type {(x: number, y: number, to: Vector) => void} */
    #arrow(x, y, to) {
        const [tipX, tipY] = this.camera.project(to) ?? [x, y];
        const length = Math.hypot(tipX - x, tipY - y);
        if (length > 2) {
            const head = Math.min(8, 0.6 * length);
            this.pen.save();
            this.pen.translate(tipX, tipY);
            this.pen.rotate(Math.atan2(tipY - y, tipX - x));
            this.pen.fill(new Path2D(`M 0 0 L ${-head} ${0.45 * head} V 1 H ${-length} V -1 H ${-head} V ${-0.45 * head} Z`));
            this.pen.restore();
        }
    }
}
