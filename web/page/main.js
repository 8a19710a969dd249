// Wires the page together: one selection of runs, which the figures, the table, the links and the replay share.
import { element, find } from '#dom';
import { Figure } from '#figure';
import { part, summed } from '#parts';
import { Player } from '#player';
import { loadRecording } from '#recording';
import { Runs } from '#runs';
import { RunsTable } from '#runs_table';

/** @import { Index } from './data' */
/** @import { Mark } from '#marks' */

const mostRuns = 8;

/** @type {Index} */
const index = await part('index');
const holders = new Map(index.replays.flatMap((runs) => summed(runs).map((run) => [run, runs[0]])));
const panel = find('#replay', HTMLElement);
const notice = find('#notice', HTMLElement);
const adding = find('#adding', HTMLInputElement);
/** @type {number[]} */
let selection = [];
let pendingLink = 0;

const figures = [...document.querySelectorAll('.picture')]
    .map((holder) => new Figure(/** @type {HTMLElement} */ (holder), index.stars, (mark, more) => void chooseMark(mark, more)));

// The first figure does not wait for the rest, and the others wait until they are near.
const ready = (async () => {
    await figures[0]?.show();
    await new Promise((resolve) => setTimeout(resolve));
    const runs = new Runs(index, await part('runs'));
    const table = new RunsTable(runs, (run, more) => void chooseRun(run, more));
    const player = new Player(index, (frame) => writeLink(`&frame=${frame}`));
    document.body.dataset.ready = 'true';
    return { runs, table, player };
})();
for (const figure of figures.slice(1)) {
    const watch = new IntersectionObserver((entries) => {
        if (entries.some(({ isIntersecting }) => isIntersecting)) {
            watch.disconnect();
            void ready.then(() => figure.show());
        }
    }, { rootMargin: '400px' });
    watch.observe(figure.holder);
}

/**
 * It waits, since Safari refuses more than a few changes of the address a second. A link that the reader
 * follows meanwhile stands.
 * @param {string} rest
 */
function writeLink(rest) {
    clearTimeout(pendingLink);
    const address = location.hash;
    pendingLink = window.setTimeout(() => {
        if (location.hash === address) {
            history.replaceState(null, '', `#run=${selection.join()}${rest}`);
        }
    }, 150);
}

/**
 * @param {number[]} wanted the first leads
 * @param {number} [frame]
 */
async function select(wanted, frame) {
    const { runs, table, player } = await ready;
    const placeOf = (/** @type {number} */ run) =>
        runs.columns.filter(({ name }) => /^stage(\.|$)/.test(name)).map(({ name }) => runs.cell(run, name)).join();
    const kept = wanted.filter((run) => holders.has(run));
    const played = kept.filter((run) => placeOf(run) === placeOf(kept[0])).slice(0, mostRuns);
    const lacking = wanted.find((run) => !holders.has(run));
    selection = played;
    const recordings = await Promise.all(played.map((run) => loadRecording(run, holders.get(run) ?? 0)));
    if (selection !== played) {
        return; // a later choice has come
    }
    panel.dataset.state = played.length > 0 ? 'playing' : 'refusing';
    notice.textContent = [
        lacking === undefined ? '' : `Run ${lacking} cannot be replayed here. ${runs.rows.has(lacking) ? index.whyNoReplay : 'The page has no such run.'}`,
        played.length < kept.length ? `Up to ${mostRuns} runs of one stage and variant play together; the others are left out.` : '',
        ...recordings.map((recording) => recording.notice),
    ].join(' ').trim();
    if (played.length > 0) {
        writeLink('');
        player.present(recordings, runs, frame);
    }
    table.select(played);
    figures.forEach((figure) => figure.select(played));
}

/** @type {(run: number, more: boolean) => Promise<void>} */
function chooseRun(run, more) {
    if (!more && !adding.checked) {
        return select([run]);
    }
    return select(selection.includes(run) && selection.length > 1 ? selection.filter((other) => other !== run) : [...new Set([...selection, run])]);
}

/**
 * A ghost from a mark that pools runs has the lead's seed.
 * @type {(mark: Mark, more: boolean) => Promise<void>}
 */
async function chooseMark(mark, more) {
    const { runs, table } = await ready;
    if ((more || adding.checked) && selection.length > 0) {
        return chooseRun(runs.counterpartOf(selection[0], mark.runs.filter((run) => holders.has(run))) ?? mark.typical, true);
    }
    if (mark.runs.length > 1) {
        table.list(mark.runs);
    }
    return select([mark.typical]);
}

function followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    const frame = Number.parseInt(link.get('frame') ?? '');
    const runs = (link.get('run') ?? '').split(',').map(Number).filter((run) => run > 0);
    if (runs.length > 0) {
        void select([...new Set(runs)], Number.isNaN(frame) ? undefined : frame);
    }
}

addEventListener('hashchange', followLink);
addEventListener('click', ({ target }) => {
    if (target instanceof HTMLAnchorElement && target.hash === location.hash) {
        followLink(); // the same link again changes no address
    }
});
followLink();

find('#close', HTMLButtonElement).onclick = () => delete panel.dataset.state;
find('#enlarge', HTMLButtonElement).onclick = () => panel.classList.toggle('large');
find('#download', HTMLButtonElement).onclick = async () => {
    const href = URL.createObjectURL(new Blob([await part('runs')], { type: 'text/csv' }));
    element('a', { href, download: `${index.fileName}.csv` }).click();
};
