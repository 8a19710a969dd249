// Makes studies and their pages with the real program, and opens those in Chromium.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const program = resolve(process.env.TILTLAB ?? '../build/tiltlab');
export const folder = mkdtempSync(join(tmpdir(), 'tiltlab page '));
process.on('exit', () => rmSync(folder, { recursive: true }));

export function tiltlab(...words) {
    return execFileSync(program, words, { cwd: folder, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1e8 });
}

export function write(name, text) {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
}

export function launch() {
    const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
    return chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader', '--disable-quic'] });
}

/** The page gets `faults`: its errors, its dialogs, and whatever it asks for beyond itself. */
export async function open(browser, file, { hash = '', before, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, offline: true, ...options });
    const page = await context.newPage();
    const address = pathToFileURL(join(folder, file)).href;
    page.faults = [];
    page.on('pageerror', (error) => page.faults.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && page.faults.push(message.text()));
    page.on('dialog', (dialog) => page.faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
    page.on('request', (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(address) || page.faults.push(request.url()));
    if (before) {
        await page.addInitScript(before);
    }
    await page.goto(address + hash);
    await page.waitForSelector('body[data-ready]');
    return page;
}

/** Where each mark of a figure is in the window, with its runs. It scrolls there. */
export async function marksOf(page, number) {
    const holder = page.locator(`[data-part="figure-${number}"]`);
    await holder.evaluate((element) => element.scrollIntoView());
    await holder.locator('svg').waitFor();
    return holder.evaluate(async (element) => {
        const [{ part }, { placeMarks }] = await Promise.all([import('#parts'), import('#marks')]);
        const box = element.getBoundingClientRect();
        const picture = await part(`${element.dataset.part}-${box.width < 560 ? 'narrow' : 'wide'}`);
        return placeMarks(await part(element.dataset.part), picture).map(({ centre: [x, y], typical, runs }) =>
            ({ x: box.left + x * box.width / picture.width, y: box.top + y * box.width / picture.width, typical, runs }));
    });
}

export function untilPlaying(page, run) {
    return page.waitForSelector(`#view[data-run="${run}"]`);
}

/** With TILTLAB_PICTURES=../docs/images, takes one of the manual's pictures. */
export async function picture(page, name) {
    if (process.env.TILTLAB_PICTURES) {
        await page.screenshot({ path: join(process.env.TILTLAB_PICTURES, `${name}.png`) });
    }
}
