// The scene from above, for a browser without WebGL.
import { cleared, themeColour } from '#dom';
import { forEachTriangle } from '#recording';
import { cross, plus } from '#vectors';

/** @import { Vector } from './data' */
/** @import { Camera } from '#camera' */
/** @import { Show } from '#solid_view' */

export class FlatView {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {string} goalColour
     */
    constructor(canvas, goalColour) {
        this.canvas = canvas;
        this.goalColour = goalColour;
    }

    /**
     * @param {Show} show
     * @param {Camera} camera
     */
    draw({ recordings, colours, frame }, camera) {
        const pen = cleared(this.canvas);
        const [lead] = recordings;
        this.#drawGround(pen, lead, frame, camera);
        /** @type {(centre: Vector, radius: number, colour: string) => void} */
        const disc = (centre, radius, colour) => {
            const [x, y, scale] = camera.project(centre) ?? [-99, 0, 0];
            pen.beginPath();
            pen.arc(x, y, Math.max(radius * scale, 2.5), 0, 2 * Math.PI);
            Object.assign(pen, { fillStyle: colour }).fill();
        };
        lead.still.forEach(({ triangles, purpose, position, radius, colour }, index) => {
            if (!triangles && purpose !== 'start' && frame <= (lead.gone[index] ?? Infinity)) {
                disc(position, radius, colour ?? this.goalColour);
            }
        });
        recordings.slice(1).forEach(({ movers: [ghost] }, i) => disc(ghost.at(frame).place, ghost.radiusAt(frame), colours[i + 1]));
        for (const mover of lead.movers.filter(({ shape }) => !shape.triangles)) {
            if (mover.isShownAt(frame)) {
                disc(mover.at(frame).place, mover.radiusAt(frame), mover.shape.colour ?? colours[0]);
            }
        }
    }

    /**
     * The lowest triangles first, and steep ones darker.
     * @param {CanvasRenderingContext2D} pen
     * @param {Show['recordings'][0]} lead
     * @param {number} frame
     * @param {Camera} camera
     */
    #drawGround(pen, lead, frame, camera) {
        const usual = parseInt(themeColour('ground').slice(1), 16);
        /** @type {{ corners: Vector[], colour: number, height: number }[]} */
        const facets = [];
        forEachTriangle(lead, frame, (corners, colour) =>
            facets.push({ corners, colour: colour || usual, height: corners[0][2] + corners[1][2] + corners[2][2] }));
        for (const { corners: [a, b, c], colour } of facets.sort((one, other) => one.height - other.height)) {
            const normal = cross(plus(b, a, -1), plus(c, a, -1));
            const light = 1 - 0.35 * Math.sqrt(1 - Math.abs(normal[2]) / (Math.hypot(...normal) + 1e-9));
            pen.strokeStyle = pen.fillStyle = `rgb(${[16, 8, 0].map((shift) => (colour >> shift & 255) * light).join()})`;
            pen.beginPath();
            [a, b, c].flatMap((corner) => [camera.project(corner) ?? [0, 0]]).forEach(([x, y]) => pen.lineTo(x, y));
            pen.closePath();
            pen.fill();
            pen.stroke();
        }
    }
}
