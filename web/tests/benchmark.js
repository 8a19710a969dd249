// The size of the weight study's page, and how long a reader waits for it. Usage: node tests/benchmark.js [STUDY]
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { folder, launch, marksOf, open, tiltlab } from './support.js';

const study = process.argv[2] ? resolve(process.argv[2]) : 'weights.tiltlab';
if (!process.argv[2]) {
    tiltlab('sweep', 'three-heuristics', '-o', study);
}
const began = performance.now();
tiltlab('share', study, '-o', 'page.html');
console.log(`${(statSync(join(folder, 'page.html')).size / 1e6).toFixed(2)} MB, written in ${((performance.now() - began) / 1000).toFixed(1)} s`);

const browser = await launch();
const page = await open(browser, 'page.html', {
    // A change is on the screen when the frame after its own begins.
    before: () => {
        const whenShown = (note) => requestAnimationFrame(() => requestAnimationFrame(() => note(performance.now())));
        Object.assign(window, { waits: [], firstFigure: undefined });
        let clicked;
        addEventListener('click', (event) => (clicked = event.timeStamp), true);
        new MutationObserver(() => {
            if (window.firstFigure === undefined && document.querySelector('.picture svg')) {
                window.firstFigure = 0;
                whenShown((now) => (window.firstFigure = now));
            }
            if (clicked && document.querySelector(`#view[data-run="${window.awaited}"]`)) {
                const since = clicked;
                clicked = undefined;
                requestAnimationFrame(() => window.waits.push(performance.now() - since));
            }
        }).observe(document, { subtree: true, childList: true, attributes: true });
    },
});
const marks = await marksOf(page, 1);
await page.waitForTimeout(1000);
for (let click = 1; click <= 21; click++) {
    const mark = marks[Math.floor(click * 0.618034 % 1 * marks.length)];
    await page.mouse.move(mark.x, mark.y);
    const run = (await page.locator('#tip').textContent()).match(/run (\d+)/)?.[1] ?? mark.typical;
    await page.evaluate((awaited) => (window.awaited = awaited), run);
    await page.mouse.click(mark.x, mark.y);
    await page.waitForFunction((count) => window.waits.length >= count, click);
}
const { waits: [first, ...others], firstFigure } = await page.evaluate(() => ({ waits: window.waits, firstFigure: window.firstFigure }));
others.sort((a, b) => a - b);
console.log(`the first figure after ${Math.round(firstFigure)} ms`);
console.log(`from a click to its replay: ${Math.round(first)} ms at first, then a median of ${Math.round(others[10])} and at most ${Math.round(others.at(-1))}`);
await browser.close();
