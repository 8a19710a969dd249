// The little geometry that the views share. Z is up, and lengths are metres.

/** @import { Rotation, Vector } from './data' */

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(turn: Rotation, point: Vector) => Vector} */
export function rotated([w, x, y, z], point) {
    const aside = cross([x, y, z], point);
    return plus(plus(point, aside, 2 * w), cross([x, y, z], aside), 2);
}

/** @type {(second: Rotation, first: Rotation) => Rotation} */
export function after([w2, ...axis2], [w1, ...axis1]) {
    return [w2 * w1 - dot(axis2, axis1), ...plus(plus(cross(axis2, axis1), axis1, w2), axis2, w1)];
}
