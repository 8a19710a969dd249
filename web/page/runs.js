// The study's runs, from the CSV that the page also offers to download.
import { rounded } from '#dom';

/** @import { ColumnData, Index } from './data' */

/** @param {string} csv */
function parseCsv(csv) {
    /** @type {string[][]} */
    const lines = [[]];
    for (const [, quoted, plain, end] of csv.matchAll(/(?:"((?:[^"]+|"")*)"|([^,\n]*))(,|\n)/g)) {
        // An apostrophe keeps a spreadsheet from taking a name for a formula.
        lines[lines.length - 1].push((quoted?.replaceAll('""', '"') ?? plain).replace(/^'(?='*[=+\-@\t\r])/, ''));
        if (end === '\n') {
            lines.push([]);
        }
    }
    return lines.slice(1, -1);
}

export class Runs {
    /**
     * @param {Index} index
     * @param {string} csv
     */
    constructor(index, csv) {
        this.columns = index.columns;
        this.stars = new Set(index.stars);
        this.rows = new Map(parseCsv(csv).map((cells) => [Number(cells[0]), cells]));
    }

    /**
     * @param {number} run
     * @param {string} name
     */
    cell(run, name) {
        return this.rows.get(run)?.[this.columns.findIndex((column) => column.name === name)] ?? '';
    }

    /**
     * @param {number} run
     * @param {ColumnData} column
     */
    shown(run, column) {
        const cell = this.cell(run, column.name);
        if (column.role === 'metric' && column.numeric && cell !== '') {
            return rounded(Number(cell));
        }
        return Object.hasOwn(column.values, cell) ? column.values[cell] : cell;
    }

    /**
     * The columns of the set-up in which these runs differ.
     * @param {number[]} runs
     */
    differences(runs) {
        return this.columns.filter(({ name, role }) =>
            (role === 'parameter' || (role === 'identity' && name !== 'run' && name !== 'seed')) &&
            new Set(runs.map((run) => this.cell(run, name)).filter(Boolean)).size > 1);
    }

    /**
     * A run by what tells it from the others, as in "brake 0.6".
     * @param {number} run
     * @param {number[]} among
     */
    nameOf(run, among) {
        const parts = this.differences(among).filter(({ name }) => this.cell(run, name) !== '')
            .map((column) => (Object.keys(column.values).length > 0 ? '' : `${column.brief} `) + this.shown(run, column));
        return parts.join(', ') || `Run ${run}`;
    }

    /**
     * The one of the candidates that has the lead's seed, and is otherwise as like it as any.
     * @param {number} lead
     * @param {number[]} candidates
     * @returns {number | undefined}
     */
    counterpartOf(lead, candidates) {
        const seed = this.cell(lead, 'seed');
        return candidates.filter((run) => this.cell(run, 'seed') === seed)
            .map((run) => ({ run, differences: this.differences([lead, run]).length }))
            .sort((a, b) => a.differences - b.differences)[0]?.run;
    }
}
