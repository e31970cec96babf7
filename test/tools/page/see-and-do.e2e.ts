import assert from 'node:assert/strict';
import { it } from 'node:test';
import { ALLOWED, call, fill, openPages } from '../../ui/beside-page/page-visitor.ts';

const { visit, told } = await openPages();

const LOOKING = { attributes: 'allow="page.read screen.read"' };
const CHART = `<canvas aria-label="Sales" width="200" height="100"></canvas>
  <script>const pen = document.querySelector('canvas').getContext('2d'); pen.fillStyle = '#f00'; pen.fillRect(0, 0, 200, 100);</script>`;
const picturesSent = () => told().match(/data:image\/[^"]+/g) ?? [];

/** Runs in the page. Gives the colours at points of a picture, which are given as shares of its size. */
async function coloursAt([url, points]) {
  const picture = await createImageBitmap(await (await fetch(url)).blob());
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
  pen.drawImage(picture, 0, 0);
  return points.map(([x, y]) => {
    const [red, green] = pen.getImageData(x * picture.width, y * picture.height, 1, 1).data;
    return green > 252 ? 'white' : red > 240 && green < 20 ? 'red' : 'other';
  });
}

it('shows a vision model a chart, and the screen without the open chat', async (test) => {
  const { tab, send, sees } = await visit(test, CHART, LOOKING);
  await send('Which month was best?', call('page_look', { ref: 'Sales' }), call('page_look', {}), 'March');
  await sees('March');
  const [chart, screen] = picturesSent();
  assert.deepEqual(await tab.evaluate(coloursAt, [chart, [[0.5, 0.5]]]), ['red']);
  const { x, y, height } = await tab.getByText('Which month was best?').last().boundingBox();
  const { width: across, height: down } = tab.viewportSize();
  const points = [
    [0.05, 0.05],
    [(x + 2) / across, (y + height / 2) / down],
  ];
  assert.deepEqual(await tab.evaluate(coloursAt, [screen, points]), ['red', 'white']);
});

it('tells a model with no vision so, and the thread goes on after a reload', async (test) => {
  const { tab, send, sees } = await visit(test, CHART, { ...LOOKING, faultsExpected: true });
  const refusal = { error: { code: 'bad_request', message: 'image_url is not supported by this model' } };
  await send('Which month was best?', call('page_look', { ref: 'Sales' }), refusal, 'I cannot see it');
  await sees('I cannot see it');
  assert.match(told(), /cannot see pictures/);
  await tab.reload();
  await send('Thanks anyway', 'Welcome');
  await sees('Welcome');
  assert.deepEqual(picturesSent(), []);
});

it('asks before it gives a file input the original of an attachment, even after a reload', async (test) => {
  const { tab, send, sees, card, press } = await visit(
    test,
    '<label>Receipt <input id="receipt" type="file"></label>',
    { attributes: ALLOWED },
  );
  const buffer = await tab.screenshot({ type: 'jpeg', quality: 30 });
  await tab
    .locator('agent-chat [type=file]')
    .first()
    .setInputFiles({ name: 'Taxi, May.jpg', mimeType: 'image/jpeg', buffer });
  await tab.getByRole('button', { name: /Taxi, May/ }).waitFor();
  await send('Upload this', fill({ Receipt: 'Taxi, May.jpg' }), 'Uploaded');
  await card('Taxi, May.jpg');
  await tab.reload();
  await card('Taxi, May.jpg');
  assert.equal(await tab.inputValue('#receipt'), '');
  await press('Approve');
  await sees('Uploaded');
  const given = await tab.evaluate(async () => {
    const [file] = document.querySelector('#receipt').files;
    return [file.name, file.type, [...new Uint8Array(await file.arrayBuffer())]];
  });
  assert.deepEqual(given, ['Taxi, May.jpg', 'image/jpeg', [...buffer]]);
  assert.match(told(), /Filled\./);
});

const DESK = `<style>nav button { display: none } nav:hover button { display: block }</style>
  <nav><a href="#">Account</a><button onclick="this.append('!')">Sign out</button></nav>
  <button ondblclick="this.append(' opened')" oncontextmenu="this.append(' menu')">Folder</button>
  <canvas aria-label="Map" width="200" height="100" onclick="place.textContent = event.offsetX + ',' + event.offsetY"></canvas><p id="place"></p>
  <input aria-label="Count" type="number" value="0">
  <ul><li draggable="true" ondragstart="window.held = this">Milk<li draggable="true" ondragover="return false" ondrop="this.after(held)">Eggs</ul>
  <div contenteditable aria-label="Note">Meet on <b>Monday</b> at noon</div>`;

it('hovers, clicks in each way, repeats a key, drags and edits, each after a card that says so', async (test) => {
  const { tab, send, sees, card, press } = await visit(test, DESK);
  const steps = {
    "Hover over 'Account'": call('page_mouse', { action: 'hover', ref: 'Account' }),
    "Click 'Sign out'": call('page_click', { ref: 'Sign out' }),
    "Double-click 'Folder'": call('page_mouse', { action: 'double-click', ref: 'Folder' }),
    "Right-click 'Folder opened'": call('page_mouse', { action: 'right-click', ref: 'Folder opened' }),
    "Click 'Map'": call('page_mouse', { action: 'click', ref: 'Map', at: { x: 30, y: 40 } }),
    "Press ArrowUp 3 times on 'Count'": call('page_press', { ref: 'Count', key: 'ArrowUp', times: 3 }),
    "Drag 'Milk' to 'Eggs'": call('page_drag', { ref: 'Milk', to: 'Eggs' }),
    'Edit text': call('page_edit', { ref: 'Note', find: 'Monday', replace: 'Friday' }),
  };
  await send('Tidy up', ...Object.values(steps), 'All tidy');
  for (const summary of Object.keys(steps)) {
    await card(summary);
    await press('Approve');
  }
  await sees('All tidy');
  const texts = await tab
    .locator('nav button, body > button, #place, body > ul li, [aria-label=Note] b')
    .allTextContents();
  assert.deepEqual(texts, ['Sign out!', 'Folder opened menu', '30,40', 'Eggs', 'Milk', 'Friday']);
  assert.equal(await tab.getByLabel('Count').first().inputValue(), '3');
});
