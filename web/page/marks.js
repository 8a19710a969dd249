// A figure's marks as they lie on its picture, and which of them is under the pointer.
import { summed } from '#parts';

/** @import { FigureData, PictureData } from './data' */
/** @typedef {[number, number]} Point */
/** @typedef {{ centre: Point, outline: Point[], isPath: boolean, typical: number, runs: number[], text: string }} Mark */

/**
 * @param {FigureData} figure
 * @param {PictureData} picture
 * @returns {Mark[]}
 */
export function placeMarks(figure, picture) {
    return figure.marks.map(([panel, isPath, x, y, shape, typical, runs, text]) => {
        const [left, top, width, height] = picture.frames[panel];
        /** @type {(across: number, down: number) => Point} */
        const place = (across, down) => [left + (x + across) * width / 1e4, top + (y + down) * height / 1e4];
        const steps = figure.outlines[shape];
        const outline = Array.from({ length: steps.length / 2 }, (_, i) => place(steps[2 * i], steps[2 * i + 1]));
        return { centre: place(0, 0), outline, isPath: isPath === 1, typical, runs: runs.length > 0 ? summed(runs) : [typical], text };
    });
}

/**
 * @param {Point[]} area
 * @param {Point} point
 */
function holds(area, [x, y]) {
    let inside = false;
    area.forEach(([ax, ay], i) => {
        const [bx, by] = area[(i + 1) % area.length];
        inside = inside !== ((ay > y) !== (by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax));
    });
    return inside;
}

/**
 * @param {Point[]} path
 * @param {Point} point
 */
function distanceToPath(path, [x, y]) {
    return path.reduce((least, [bx, by], i) => {
        const [ax, ay] = path[Math.max(i - 1, 0)];
        const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / Math.max((bx - ax) ** 2 + (by - ay) ** 2, 1e-9);
        const share = Math.min(Math.max(along, 0), 1);
        return Math.min(least, Math.hypot(ax + (bx - ax) * share - x, ay + (by - ay) * share - y));
    }, Infinity);
}

/**
 * The mark of least cost under a limit. Of equals it is the last, which is painted on top.
 * @param {Mark[]} marks
 * @param {number} limit
 * @param {(mark: Mark) => number} costOf
 */
function cheapest(marks, limit, costOf) {
    /** @type {Mark | undefined} */
    let best;
    for (const mark of marks) {
        const cost = costOf(mark);
        if (cost <= limit) {
            [best, limit] = [mark, cost];
        }
    }
    return best;
}

/**
 * An area under the point, or else the nearest dot or path within reach.
 * @param {Mark[]} marks
 * @param {Point} point
 * @param {number} reach
 */
export function markAt(marks, point, reach) {
    return cheapest(marks, reach, ({ isPath, outline, centre }) => {
        if (isPath) {
            return distanceToPath(outline, point);
        }
        return holds(outline, point) ? 0 : Math.hypot(centre[0] - point[0], centre[1] - point[1]);
    });
}

/**
 * The nearest mark in about this direction.
 * @param {Mark[]} marks
 * @param {Mark} from
 * @param {Point} direction
 */
export function markBeside(marks, from, [across, down]) {
    return cheapest(marks, Number.MAX_VALUE, ({ centre }) => {
        const [x, y] = [centre[0] - from.centre[0], centre[1] - from.centre[1]];
        const ahead = x * across + y * down;
        return ahead < 1e-6 ? Infinity : ahead + 2 * Math.abs(x * down - y * across);
    });
}
