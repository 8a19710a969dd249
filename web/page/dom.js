// Makes and finds elements. Text only ever goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
    const made = document.createElement(tag);
    Object.assign(made, properties);
    made.append(...children);
    return made;
}

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} within
 */
export function find(selector, kind, within = document) {
    const found = within.querySelector(selector);
    if (!(found instanceof kind)) {
        throw new Error(`the page lacks ${selector}`);
    }
    return found;
}

/**
 * Clears a canvas, at the screen's resolution, for painting in the page's pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function cleared(canvas) {
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = '12px system-ui, sans-serif';
    pen.lineJoin = 'round';
    return pen;
}

/**
 * A colour of page.css, which follows the light or the dark scheme.
 * @param {'ink' | 'muted' | 'sky' | 'ground' | 'rule'} name
 */
export function themeColour(name) {
    return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * Four significant digits, and all whole ones.
 * @param {number} number
 */
export function rounded(number) {
    return String(Math.abs(number) >= 1000 ? Math.round(number) : Number(number.toPrecision(4)));
}
