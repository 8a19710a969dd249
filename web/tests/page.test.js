// The page that `tiltlab share` writes, as a supervisor uses it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { folder, launch, marksOf, open, picture, tiltlab, untilPlaying, write } from './support.js';

const hostile = '</script><img src=x onerror=alert(1)>{{title}} & <!--';
let browser;

function recordsOf(csv) {
    const [names, ...lines] = csv.trim().split('\n').map((line) => line.split(','));
    return lines.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
}

/** All that the file says, packed or not. */
function wordsIn(file) {
    return readFileSync(join(folder, file), 'utf8').replace(/(id="part-[^>]*>)([^<]*)/g, (_, tag, packed) =>
        tag + inflateSync(Buffer.from(packed, 'base64')));
}

/** What the page's script makes of a run at some frames. */
function unpacked(page, run, frames) {
    return page.evaluate(async ([wanted, at]) => {
        const [{ part, summed }, { loadRecording }] = await Promise.all([import('#parts'), import('#recording')]);
        const holder = (await part('index')).replays.find((runs) => summed(runs).includes(wanted))[0];
        const { movers, gone, layers } = await loadRecording(wanted, holder);
        return { gone: Object.values(gone), layers: layers.map(({ name }) => name), places: movers.map((mover) => at.map((frame) => mover.at(frame).place)),
            radii: at.map((frame) => movers[0].radiusAt(frame)) };
    }, [run, frames]);
}

async function viewAt(page, frame) {
    await page.locator('#timeline').fill(String(frame));
    await page.getByText(new RegExp(`^${frame} / `)).waitFor();
    await page.locator('#annotations').evaluate((canvas) => (canvas.hidden = true));
    return page.locator('#view').screenshot();
}

before(async () => {
    browser = await launch();
    const stage = write('own.toml', `start = [0, 0, 0.4]
        [[goal]]\nposition = [0, 14, 0.4]
        [[coin]]\nposition = [0, 6, 0.4]
        [[body]]\nshape = "box"\nsize = [8, 20, 1]\nposition = [0, 7, -0.5]
        [[body]]\nshape = "box"\nsize = [1, 1, 1]\nposition = [3, 0, 0.5]\npath = [{ seconds = 4 }, { offset = [0, 12, 0], seconds = 4 }]`);
    const script = write('mine.lua', `-- By Ada Lovelace, from "${folder}/notes.txt" ${hostile}
        local brake = parameter { name = "brake", default = 0, min = 0, max = 1 }
        function control(ball) log("zeal", brake) return toward_goal() * (1 - brake) end`);
    write('e.toml', `name = "A question"\nauthor = "Ada Lovelace"\ndescription = '''Does braking help? ${hostile}'''
        stages = ["${stage}", "diamond"]\nrepeats = 5\nset.start_jitter = 0.1
        [titles]\nown = '''${hostile}'''
        [[agent]]\nkind = "script"\nfile = "${script}"\nsweep.brake = [0, 0.3, 0.6]`);
    tiltlab('sweep', 'e.toml', '-o', 's.tiltlab');
    tiltlab('plot', 's.tiltlab', '--kind', 'heatmap', '--x', 'brake', '--y', 'stage', '--metric', 'frames', '--title', 'Time by brake', '--save');
    tiltlab('note', 's.tiltlab', `Look here.\nLovelace saw it. ${hostile}`, '--run', '2', '--frame', '60', '--star', '--author', 'Charles Babbage');
    tiltlab('note', 's.tiltlab', 'Slower to the right', '--figure', '1');
    tiltlab('share', 's.tiltlab', '-o', 's.html');
});
after(() => browser.close());

test('it has the words, the sources and the runs, and users\' text stays text', async () => {
    const page = await open(browser, 's.html');
    const text = await page.locator('main').textContent();
    for (const words of [`Does braking help? ${hostile}`, 'By Ada Lovelace', 'Time by brake', 'Slower to the right', 'Charles Babbage',
        'function control(ball)', 'start = [0, 0, 0.4]', 'Bullet 3.', 'Of the runs']) {
        assert.ok(text.includes(words), words);
    }
    assert.match(await page.locator('.picture svg').textContent(), /onerror/);
    assert.equal(await page.locator('img').count(), 0);
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
    assert.equal(readFileSync(await download.path(), 'utf8'), tiltlab('export', 's.tiltlab'));
    assert.deepEqual(page.faults, []);
});

test('it holds no path, and an anonymous one no name', () => {
    assert.ok(!wordsIn('s.html').includes(folder.split('/').at(-1)));
    assert.match(wordsIn('s.html'), /Lovelace/);
    tiltlab('share', 's.tiltlab', '--anonymous', '-o', 'blind.html');
    assert.doesNotMatch(wordsIn('blind.html'), /\bAda Lo|Lovelace|Charles|Babbage/);
    assert.match(wordsIn('blind.html'), /Look here/);

    write('max.tiltlab', readFileSync(join(folder, 's.tiltlab')));
    tiltlab('note', 'max.tiltlab', 'Max has seen it', '--author', 'Max Planck');
    tiltlab('share', 'max.tiltlab', '--anonymous', '-o', 'max.html');
    assert.match(wordsIn('max.html'), /\[name\] has seen it/);
    assert.match(wordsIn('max.html'), /min = 0, max = 1/);
});

test('a mark tells its values and replays, and a ghost has the lead\'s seed', async () => {
    const page = await open(browser, 's.html');
    const runs = recordsOf(tiltlab('export', 's.tiltlab'));
    const marks = (await marksOf(page, 1)).filter(({ typical }) => runs[typical - 1].stage === 'own');
    await page.mouse.move(marks[0].x, marks[0].y);
    assert.match(await page.locator('#tip').textContent(), /Brake: 0\n[^]*5 runs/);
    await page.mouse.click(marks[0].x, marks[0].y);
    await untilPlaying(page, marks[0].typical);
    await page.keyboard.down('Control');
    await page.mouse.click(marks[2].x, marks[2].y);
    await page.waitForURL(/run=\d+,\d+/);
    const [lead, ghost] = page.url().match(/run=(\d+),(\d+)/).slice(1).map((run) => runs[run - 1]);
    assert.deepEqual([ghost.seed, ghost.brake], [lead.seed, '0.6']);
    assert.deepEqual(await page.locator('#legend li').allTextContents(), ['brake 0', 'brake 0.6']);
    assert.deepEqual(page.faults, []);
});

test('the ball, a moving body and a coin are where the simulation has them', async () => {
    const page = await open(browser, 's.html');
    const frames = [30, 61, 120];
    for (const run of [3, 17]) { // simulated, and from its stored track
        const trace = recordsOf(tiltlab('replay', 's.tiltlab', String(run), '--trace', '-'));
        const { places: [ball] } = await unpacked(page, run, frames);
        frames.forEach((frame, i) => assert.ok(Math.hypot(...['x', 'y', 'z'].map((axis, k) => trace[frame - 1][axis] - ball[i][k])) < 0.03));
    }
    const { places: [, box], gone } = await unpacked(page, 3, [0, 120]);
    assert.ok(Math.abs(box[1][1] - box[0][1] - 6) < 0.1, 'the box is half way after two of its four seconds');
    const trace = recordsOf(tiltlab('replay', 's.tiltlab', '3', '--trace', '-'));
    assert.equal(gone.length, 1);
    assert.ok(Math.abs(trace[gone[0]].y - 6) < 0.8, 'the coin goes as the ball reaches it');
});

test('a link names a run and a frame, and a starred run has its layers, events and series', async () => {
    const page = await open(browser, 's.html', { hash: '#run=2&frame=45' });
    await page.getByText(/^45 \/ /).waitFor();
    assert.ok(await page.locator('#layers input').count() > 1);
    assert.ok(await page.locator('#series').evaluate((canvas) => canvas.clientHeight > 50));
    await page.locator('#events button', { hasText: 'coin' }).click();
    const frame = await page.locator('#events button', { hasText: 'coin' }).locator('span').textContent();
    await page.getByText(new RegExp(`^${frame} / `)).waitFor();
    await page.locator('#run-notes a').click();
    await page.getByText(/^60 \/ /).waitFor();

    const first = await viewAt(page, 10);
    assert.notDeepEqual(await viewAt(page, 150), first);
    assert.deepEqual(await viewAt(page, 10), first);
    await page.mouse.move(1100, 200);
    await page.mouse.down();
    await page.mouse.move(1180, 220);
    assert.notDeepEqual(await viewAt(page, 10), first, 'a drag turns the view');
    assert.deepEqual(page.faults, []);
});

test('a link that is followed just after a pause is not overwritten', async () => {
    const page = await open(browser, 's.html', { hash: '#run=2&frame=45' });
    await page.getByText(/^45 \/ /).waitFor();
    const address = await page.locator('#timeline').evaluate(async (timeline) => {
        const view = timeline.ownerDocument.defaultView;
        timeline.dispatchEvent(new view.Event('input'));
        view.location.hash = '#run=999';
        await new Promise((resolve) => view.setTimeout(resolve, 300));
        return view.location.hash;
    });
    assert.equal(address, '#run=999');
    await page.getByText('The page has no such run').waitFor();
    assert.deepEqual(page.faults, []);
});

test('the table sorts, and a row replays', async () => {
    const page = await open(browser, 's.html');
    const frames = recordsOf(tiltlab('export', 's.tiltlab')).map((run) => Number(run.frames));
    await page.click('#runs th button[title=frames]');
    await page.click('#runs th button[title=frames]');
    await page.click('#runs tbody tr');
    await untilPlaying(page, frames.indexOf(Math.max(...frames)) + 1);
});

test('without WebGL it draws from above', async () => {
    const page = await open(browser, 's.html', {
        hash: '#run=3',
        before: () => {
            const usual = HTMLCanvasElement.prototype.getContext;
            HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
                return kind === '2d' ? usual.call(this, kind, ...rest) : null;
            };
        },
    });
    await untilPlaying(page, 3);
    assert.equal(await page.inputValue('#camera'), 'top');
    assert.notDeepEqual(await viewAt(page, 10), await viewAt(page, 150));
    assert.deepEqual(page.faults, []);
});

test('on a phone it fits, and a tap replays', async () => {
    const page = await open(browser, 's.html', { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, colorScheme: 'dark' });
    const [mark] = await marksOf(page, 1);
    await page.touchscreen.tap(mark.x, mark.y);
    await untilPlaying(page, mark.typical);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    assert.deepEqual(page.faults, []);
});

test('a ball that takes a shrinking item has half its radius', async () => {
    write('shrinks.toml', `stages = ["/usr/share/games/neverball/map-misc/grow_demo.sol"]
        set = { rules = "neverball", max_frames = 900 }\n[[agent]]\nkind = "straight"`);
    tiltlab('sweep', 'shrinks.toml', '-o', 'shrinks.tiltlab');
    tiltlab('share', 'shrinks.tiltlab', '-o', 'shrinks.html');
    const page = await open(browser, 'shrinks.html');
    assert.deepEqual((await unpacked(page, 1, [0, 900])).radii, [0.25, 0.125]);
});

test('a battle replays with its health bars', async () => {
    tiltlab('sweep', 'tactics', '--repeats', '2', '-o', 'battles.tiltlab');
    tiltlab('share', 'battles.tiltlab', '-o', 'battles.html');
    const page = await open(browser, 'battles.html', { hash: '#run=1' });
    await untilPlaying(page, 1);
    const { places, layers } = await unpacked(page, 1, [0]);
    assert.ok(places.length >= 6, 'three pieces a side');
    assert.deepEqual(layers, ['Health']);
    assert.notDeepEqual(await viewAt(page, 0), await viewAt(page, 200));
    assert.deepEqual(page.faults, []);
});

test('a larger study keeps its starred and typical runs, and says so', async () => {
    tiltlab('sweep', 'bridge-and-gap', '--repeats', '5', '-o', 'large.tiltlab');
    tiltlab('plot', 'large.tiltlab', '--save');
    tiltlab('note', 'large.tiltlab', 'It brakes just in time.', '--run', '488', '--frame', '200', '--star', '--author', '');
    tiltlab('share', 'large.tiltlab', '--replays', '0.12', '-o', 'large.html');
    const page = await open(browser, 'large.html', { hash: '#run=488&frame=200' });
    await untilPlaying(page, 488);
    assert.match(await page.locator('#runs .notice').textContent(), /can replay [\d,]+ of the 900 runs in its 120 kB/);
    const marks = await marksOf(page, 1);
    await picture(page, 'page');
    await page.mouse.click(marks[7].x, marks[7].y);
    await untilPlaying(page, marks[7].typical);
});
