// The runs as a table that can be sorted, a page at a time.
import { element, find } from '#dom';

/** @import { ColumnData } from './data' */
/** @import { Runs } from '#runs' */

const pageLength = 15;

export class RunsTable {
    #page = 0;
    #descending = false;
    /** @type {ColumnData | undefined} */
    #sortedBy;
    /** @type {number[]} */
    #listed = [];
    /** @type {number[]} */
    #selected = [];

    /**
     * @param {Runs} runs
     * @param {(run: number, adding: boolean) => void} choose
     */
    constructor(runs, choose) {
        this.runs = runs;
        this.choose = choose;
        const all = [...runs.rows.keys()];
        const varied = new Set(runs.differences(all));
        this.columns = runs.columns.filter((column) =>
            varied.has(column) || ['run', 'stage', 'agent'].includes(column.name) || ['outcome', 'metric'].includes(column.role));
        find('#earlier', HTMLButtonElement).onclick = () => this.#turnTo(this.#page - 1);
        find('#later', HTMLButtonElement).onclick = () => this.#turnTo(this.#page + 1);
        find('#list-all', HTMLButtonElement).onclick = () => this.list(all);
        const starred = find('#list-starred', HTMLButtonElement);
        starred.hidden = runs.stars.size === 0;
        starred.onclick = () => this.list([...runs.stars]);
        this.list(all);
    }

    /** @param {number[]} runs */
    list(runs) {
        this.#listed = runs.filter((run) => this.runs.rows.has(run));
        find('#list-all', HTMLButtonElement).hidden = this.#listed.length === this.runs.rows.size;
        this.#sort();
    }

    /** @param {number[]} runs */
    select(runs) {
        this.#selected = runs;
        this.#turnTo(this.#page);
    }

    #sort() {
        const column = this.#sortedBy;
        if (column) {
            const sign = this.#descending ? -1 : 1;
            const compareText = new Intl.Collator(undefined, { numeric: true }).compare;
            this.#listed = this.#listed.map((run) => ({ run, cell: this.runs.cell(run, column.name) }))
                .sort((a, b) => Number(a.cell === '') - Number(b.cell === '') ||
                    sign * (column.numeric ? Number(a.cell) - Number(b.cell) : compareText(a.cell, b.cell)))
                .map(({ run }) => run);
        }
        this.#turnTo(0);
    }

    /** @param {ColumnData} column */
    #heading(column) {
        const onclick = () => {
            this.#descending = column === this.#sortedBy && !this.#descending;
            this.#sortedBy = column;
            this.#sort();
            find('th[aria-sort] button', HTMLButtonElement).focus();
        };
        const direction = this.#descending ? 'descending' : 'ascending';
        return element('th', { className: column.numeric ? 'number' : '', ariaSort: column === this.#sortedBy ? direction : null },
            element('button', { title: column.name, onclick }, column.title));
    }

    /** @param {number} run */
    #line(run) {
        const cells = this.columns.map((column) => element('td', { className: column.numeric ? 'number' : '' },
            column.name === 'run'
                ? element('button', {}, `${this.runs.stars.has(run) ? '★ ' : ''}${run}`)
                : this.runs.shown(run, column)));
        const onclick = (/** @type {MouseEvent} */ event) => this.choose(run, event.ctrlKey || event.metaKey || event.shiftKey);
        return element('tr', { className: this.#selected.includes(run) ? 'selected' : '', onclick }, ...cells);
    }

    /** @param {number} page */
    #turnTo(page) {
        this.#page = page;
        const first = page * pageLength;
        const runs = this.#listed.slice(first, first + pageLength);
        find('#runs table', HTMLTableElement).replaceChildren(
            element('thead', {}, element('tr', {}, ...this.columns.map((column) => this.#heading(column)))),
            element('tbody', {}, ...runs.map((run) => this.#line(run))));
        find('#shown-runs', HTMLElement).textContent =
            `${Math.min(first + 1, this.#listed.length)} to ${first + runs.length} of ${this.#listed.length.toLocaleString('en')}`;
        find('#earlier', HTMLButtonElement).disabled = page === 0;
        find('#later', HTMLButtonElement).disabled = first + pageLength >= this.#listed.length;
    }
}
