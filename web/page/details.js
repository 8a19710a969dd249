// What stands under the replay: the runs side by side, and the lead's notes, layers, events and time series.
import { cleared, element, find, rounded, themeColour } from '#dom';

/** @import { SeriesData } from './data' */
/** @import { Runs } from '#runs' */
/** @import { Show } from '#solid_view' */

const stripHeight = 58; // pixels

/** @param {string} colour */
function swatch(colour) {
    const dot = element('i', { className: 'swatch' });
    dot.style.background = colour;
    return dot;
}

/**
 * @param {Show} show
 * @param {Runs} runs
 */
export function listRuns({ recordings, colours }, runs) {
    const numbers = recordings.map(({ run }) => run);
    const [lead] = numbers;
    const wordsOf = (/** @type {string} */ name) => runs.columns.filter((column) => column.name === name).map((column) => runs.shown(lead, column));
    find('#replay h2', HTMLElement).textContent = `Run ${lead}: ${wordsOf('agent')} on ${wordsOf('stage')}`;
    find('#legend', HTMLElement).replaceChildren(...numbers.slice(0, numbers.length > 1 ? undefined : 0)
        .map((run, i) => element('li', {}, swatch(colours[i]), runs.nameOf(run, numbers))));
    const differing = runs.differences(numbers);
    const shown = runs.columns.filter((column) => (differing.includes(column) || ['outcome', 'metric'].includes(column.role) ||
        (column.role === 'parameter' && numbers.length === 1)) && numbers.some((run) => runs.cell(run, column.name) !== ''));
    find('#values', HTMLTableElement).replaceChildren(
        element('tr', {}, element('th'), ...numbers.map((run, i) => element('th', { className: 'number' }, swatch(colours[i]), `Run ${run}`))),
        ...shown.map((column) => element('tr', {}, element('th', { title: column.name }, column.title),
            ...numbers.map((run) => element('td', { className: 'number' }, runs.shown(run, column))))));
    find('#run-notes', HTMLElement).replaceChildren(
        ...[...document.querySelectorAll(`main [data-run="${lead}"] blockquote`)].map((note) => note.cloneNode(true)));
}

/**
 * @param {Show} show
 * @param {string[]} palette
 * @param {Map<string, boolean>} choices the reader's, by the layers' names
 * @param {() => void} changed
 */
export function listLayers({ recordings: [lead] }, palette, choices, changed) {
    find('#layers', HTMLElement).replaceChildren(...lead.layers.map(({ name, help, colour, shown }) => {
        const box = element('input', { type: 'checkbox', checked: choices.get(name) ?? shown });
        box.onchange = () => {
            choices.set(name, box.checked);
            changed();
        };
        return element('label', { title: help }, box, swatch(palette[colour % palette.length]), name);
    }));
}

/**
 * @param {Show} show
 * @param {(frame: number) => void} seek
 */
export function listEvents({ recordings: [lead] }, seek) {
    find('#events', HTMLElement).replaceChildren(...lead.events.map(([frame, text]) =>
        element('li', {}, element('button', { onclick: () => seek(frame) }, element('span', {}, String(frame)), text))));
}

/**
 * A strip for each of the lead's groups. The ghosts' series are dashed, in their own colours.
 * @param {Show} show
 * @param {string[]} palette
 */
export function drawSeries({ recordings, colours, frame }, palette) {
    const canvas = find('#series', HTMLCanvasElement);
    const groups = [...new Set(recordings[0].series.map(({ group }) => group))];
    canvas.style.height = `${groups.length * stripHeight}px`;
    const pen = cleared(canvas);
    const width = canvas.clientWidth;
    const lastFrame = Math.max(...recordings.map((recording) => recording.lastFrame), 1);
    groups.forEach((group, strip) => {
        const lines = recordings.flatMap(({ series }, run) => series.filter((one) => one.group === group).map((one) => ({ ...one, run })));
        const [low, high] = [Math.min, Math.max].map((pick) =>
            lines.reduce((end, { values }) => values.reduce((/** @type {number} */ own, value) => pick(own, value ?? 0), end), 0));
        const [top, foot] = [strip * stripHeight + 20, (strip + 1) * stripHeight - 3];
        for (const { values, colour, run } of lines) {
            pen.beginPath();
            values.forEach((value, at) => pen[values[at - 1] === null || value === null ? 'moveTo' : 'lineTo'](
                width * at / lastFrame, foot - ((value ?? 0) - low) / (high - low || 1) * (foot - top)));
            pen.setLineDash(run > 0 ? [3, 2] : []);
            Object.assign(pen, { strokeStyle: run > 0 ? colours[run] : palette[colour % palette.length] }).stroke();
        }
        const valueOf = (/** @type {SeriesData} */ { name, values, unit }) => {
            const value = values[Math.min(Math.floor(frame), values.length - 1)];
            return `${lines[1]?.run === 0 ? name : ''} ${value === null ? '–' : value.toFixed(2)} ${unit}`.trim();
        };
        Object.assign(pen, { fillStyle: themeColour('muted'), textAlign: 'left' }).fillText(`${group}, ${rounded(low)} to ${rounded(high)}`, 0, top - 6);
        Object.assign(pen, { fillStyle: themeColour('ink'), textAlign: 'right' })
            .fillText(lines.filter(({ run }) => run === 0).map(valueOf).join(',  '), width, top - 6, width / 2);
        pen.fillRect(Math.min(width * frame / lastFrame, width - 1), top, 1, foot - top);
    });
}
