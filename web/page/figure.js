// One of Tiltlab's own pictures, whose every mark leads to the runs behind it.
import { cleared, element, find } from '#dom';
import { markAt, markBeside, placeMarks } from '#marks';
import { part } from '#parts';

/** @import { FigureData, PictureData } from './data' */
/** @import { Mark, Point } from '#marks' */

const narrowestWide = 560; // pixels
/** @type {Record<string, Point | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Figure {
    #canvas = element('canvas');
    #shape = '';
    #width = 1;
    /** @type {Mark[]} */
    #marks = [];
    /** @type {Mark[]} */
    #selected = [];
    /** @type {Mark | undefined} */
    #hovered;
    /** @type {number[]} */
    #runs = [];

    /**
     * @param {HTMLElement} holder
     * @param {number[]} stars
     * @param {(mark: Mark, adding: boolean) => void} choose
     */
    constructor(holder, stars, choose) {
        this.holder = holder;
        this.stars = new Set(stars);
        holder.onpointermove = (event) => this.#hover(event.pointerType === 'mouse' ? this.#markUnder(event) : undefined);
        holder.onpointerleave = () => this.#hover(undefined);
        holder.onblur = () => this.#hover(undefined);
        holder.onclick = (event) => {
            const mark = this.#markUnder(event);
            this.#hover(mark);
            if (mark) {
                choose(mark, event.ctrlKey || event.metaKey || event.shiftKey);
            }
        };
        holder.onkeydown = (event) => {
            const direction = arrows[event.key];
            const from = this.#hovered ?? this.#selected[0];
            if (direction) {
                event.preventDefault();
                this.#hover(from ? markBeside(this.#marks, from, direction) ?? from : this.#marks[0]);
            } else if (event.key === 'Enter' && from) {
                choose(from, event.ctrlKey || event.metaKey || event.shiftKey);
            }
        };
    }

    /** Shows the picture that suits the page's width, now and whenever that changes. */
    async show() {
        await this.#fit();
        new ResizeObserver(() => void this.#fit()).observe(this.holder);
    }

    /** @param {number[]} runs */
    select(runs) {
        this.#runs = runs;
        this.#selected = this.#marks.filter((mark) => runs.some((run) => mark.runs.includes(run)));
        this.#paint();
    }

    async #fit() {
        const shape = this.holder.clientWidth < narrowestWide ? 'narrow' : 'wide';
        if (shape !== this.#shape) {
            this.#shape = shape;
            /** @type {[FigureData, PictureData]} */
            const [figure, picture] = await Promise.all([part(`${this.holder.dataset.part}`), part(`${this.holder.dataset.part}-${shape}`)]);
            const svg = new DOMParser().parseFromString(picture.svg, 'image/svg+xml').documentElement;
            svg.querySelector('title')?.remove();
            this.holder.replaceChildren(svg, this.#canvas);
            this.#marks = placeMarks(figure, picture);
            this.#width = picture.width;
            this.#hovered = undefined;
        }
        this.select(this.#runs);
    }

    get #scale() {
        return this.holder.clientWidth / this.#width;
    }

    /** @param {MouseEvent} event */
    #markUnder(event) {
        const box = this.holder.getBoundingClientRect();
        const reach = matchMedia('(pointer: coarse)').matches ? 20 : 9;
        return markAt(this.#marks, [(event.clientX - box.left) / this.#scale, (event.clientY - box.top) / this.#scale], reach / this.#scale);
    }

    /** @param {Mark | undefined} mark */
    #hover(mark) {
        if (mark === this.#hovered) {
            return;
        }
        this.#hovered = mark;
        this.holder.style.cursor = mark ? 'pointer' : '';
        const tip = find('#tip', HTMLElement);
        tip.hidden = !mark;
        if (mark) {
            tip.textContent = mark.text;
            const box = this.holder.getBoundingClientRect();
            const [x, y] = [box.left + mark.centre[0] * this.#scale, box.top + mark.centre[1] * this.#scale];
            const left = x + 16 + tip.offsetWidth < document.documentElement.clientWidth ? x + 16 : x - 16 - tip.offsetWidth;
            tip.style.translate = `${Math.max(left, 4) + scrollX}px ${y + 14 + scrollY}px`;
        }
        this.#paint();
    }

    /**
     * @param {CanvasRenderingContext2D} pen
     * @param {Mark} mark
     * @param {number} width
     */
    #outline(pen, { outline, centre, isPath }, width) {
        const corners = outline.map(([x, y]) => [x * this.#scale, y * this.#scale]);
        pen.beginPath();
        if (corners.some(([x, y]) => Math.hypot(x - corners[0][0], y - corners[0][1]) > 12)) {
            [...corners, ...corners.slice(0, isPath ? 0 : 2)].forEach(([x, y]) => pen.lineTo(x, y));
        } else {
            pen.arc(centre[0] * this.#scale, centre[1] * this.#scale, 6, 0, 2 * Math.PI);
        }
        for (const [colour, more] of /** @type {const} */ ([['#fff', 2], ['#111', 0]])) {
            Object.assign(pen, { strokeStyle: colour, lineWidth: width + more }).stroke();
        }
    }

    #paint() {
        const pen = cleared(this.#canvas);
        Object.assign(pen, { font: '15px sans-serif', textAlign: 'center', textBaseline: 'middle', strokeStyle: '#111', lineWidth: 2.5, fillStyle: '#ffd23f' });
        for (const { centre: [x, y], runs } of this.#marks) {
            if (runs.length === 1 && this.stars.has(runs[0])) {
                pen.strokeText('★', x * this.#scale, y * this.#scale);
                pen.fillText('★', x * this.#scale, y * this.#scale);
            }
        }
        this.#selected.slice(0, 50).forEach((mark) => this.#outline(pen, mark, 2));
        if (this.#hovered) {
            this.#outline(pen, this.#hovered, 1);
        }
    }
}
