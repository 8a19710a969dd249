// The replay's panel: its view, its clock and its controls.
import { Annotations } from '#annotations';
import { Camera } from '#camera';
import { drawSeries, listEvents, listLayers, listRuns } from '#details';
import { find } from '#dom';
import { FlatView } from '#flat_view';
import { SolidView } from '#solid_view';

/** @import { Index } from './data' */
/** @import { CameraMode } from '#camera' */
/** @import { Recording } from '#recording' */
/** @import { Runs } from '#runs' */
/** @import { Show } from '#solid_view' */

export class Player {
    #view = find('#view', HTMLElement);
    #timeline = find('#timeline', HTMLInputElement);
    #play = find('#play', HTMLButtonElement);
    #camera = new Camera(this.#view, () => this.#redraw());
    /** @type {Map<string, boolean>} */
    #layers = new Map();
    /** @type {Show | undefined} */
    #show;
    /** @type {number | undefined} when the clock last moved, while it runs */
    #ticked;
    #isDue = false;

    /**
     * @param {Index} index
     * @param {(frame: number) => void} stopped is told where the reader has stopped
     */
    constructor(index, stopped) {
        this.index = index;
        this.stopped = stopped;
        const canvas = find('#scene', HTMLCanvasElement);
        const context = canvas.getContext('webgl', { antialias: true, alpha: false });
        this.scene = context ? new SolidView(canvas, context, index.palette[2]) : new FlatView(canvas, index.palette[2]);
        const cameras = find('#camera', HTMLSelectElement);
        cameras.onchange = () => {
            this.#camera.mode = /** @type {CameraMode} */ (cameras.value);
            this.#camera.reset();
            this.#redraw();
        };
        if (!context) {
            Object.assign(cameras, { value: 'top', disabled: true, title: 'Without WebGL, runs are drawn from above' });
            this.#camera.mode = 'top';
        }
        this.#play.onclick = () => (this.#ticked === undefined ? this.#start() : this.seek(this.#show?.frame ?? 0));
        this.#timeline.oninput = () => this.seek(this.#timeline.valueAsNumber);
        const series = find('#series', HTMLCanvasElement);
        series.onclick = (event) => this.seek(event.offsetX / series.clientWidth * this.#lastFrame);
        new ResizeObserver(() => this.#redraw()).observe(this.#view);
        matchMedia('(prefers-color-scheme: dark)').onchange = () => this.#redraw();
    }

    get #lastFrame() {
        return Number(this.#timeline.max);
    }

    /**
     * The first leads, and the others are ghosts. Without a frame they play from the start.
     * @param {Recording[]} recordings
     * @param {Runs} runs
     * @param {number} [frame]
     */
    present(recordings, runs, frame) {
        const meshesOf = (/** @type {Recording | undefined} */ one) => one?.still.map(({ mesh }) => mesh).join();
        if (meshesOf(recordings[0]) !== meshesOf(this.#show?.recordings[0])) {
            this.#camera.frameStage(recordings[0]);
        }
        const show = (this.#show = { recordings, colours: this.index.runColours, frame: 0 });
        this.#timeline.max = String(Math.max(...recordings.map(({ lastFrame }) => lastFrame)));
        if (this.scene instanceof SolidView) {
            this.scene.arrange(show);
        }
        listRuns(show, runs);
        listLayers(show, this.index.palette, this.#layers, () => this.#redraw());
        listEvents(show, (at) => this.seek(at));
        if (frame === undefined) {
            this.#start();
        } else {
            this.seek(frame);
        }
    }

    /**
     * Pauses there.
     * @param {number} frame
     */
    seek(frame) {
        if (this.#show) {
            this.#ticked = undefined;
            this.#show.frame = Math.min(Math.max(Math.round(frame), 0), this.#lastFrame);
            this.stopped(this.#show.frame);
            this.#redraw();
        }
    }

    #start() {
        if (this.#show) {
            this.#show.frame = this.#show.frame < this.#lastFrame ? this.#show.frame : 0;
            this.#ticked = performance.now();
            this.#redraw();
        }
    }

    #redraw() {
        if (!this.#isDue) {
            this.#isDue = true;
            requestAnimationFrame(() => {
                this.#isDue = false;
                if (this.#show && this.#view.clientWidth > 0) {
                    this.#advance(this.#show);
                    this.#draw(this.#show);
                }
            });
        }
    }

    /** @param {Show} show */
    #advance(show) {
        if (this.#ticked !== undefined) {
            const seconds = Math.min(performance.now() - this.#ticked, 250) / 1000;
            const speed = Number(find('#speed', HTMLSelectElement).value);
            show.frame = Math.min(show.frame + seconds * speed / show.recordings[0].frameSeconds, this.#lastFrame);
            this.#ticked = show.frame < this.#lastFrame ? performance.now() : undefined;
            this.#redraw();
        }
    }

    /** @param {Show} show */
    #draw(show) {
        const [lead] = show.recordings;
        const frame = Math.floor(show.frame);
        const { palette } = this.index;
        this.#camera.aim(this.#view, lead.movers[0].at(show.frame).place, lead.movers[0].shape.radius);
        this.scene.draw(show, this.#camera);
        const annotations = new Annotations(find('#annotations', HTMLCanvasElement), this.#camera);
        annotations.drawRuns(show);
        for (const layer of lead.layers.filter(({ name, shown }) => this.#layers.get(name) ?? shown)) {
            annotations.drawLayer(layer, palette[layer.colour % palette.length], Math.min(frame, lead.lastFrame));
        }
        drawSeries(show, palette);
        this.#timeline.valueAsNumber = frame;
        find('#clock', HTMLElement).textContent = `${frame} / ${this.#lastFrame}`;
        this.#play.textContent = this.#ticked === undefined ? 'Play' : 'Pause';
        this.#view.dataset.run = String(lead.run);
    }
}
