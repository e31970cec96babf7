// Safari's engine, as WebKitGTK on a virtual screen. The WebDriver clients on npm need Node 22, and little is used here.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findBrowser } from './browsers.js';

/** WebDriver's codes for keys that are not characters. */
const KEYS = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Alt: '\uE00A',
  Escape: '\uE00C',
  Space: ' ',
  End: '\uE010',
  Home: '\uE011',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Meta: '\uE03D',
};
const SCREEN = { width: 1920, height: 1400 };
const BUTTONS = { left: 0, middle: 1, right: 2 };

export async function launchWebKit() {
  const { address, stop } = await startDriver();
  async function command(path, body, method = 'POST') {
    const response = await fetch(address + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${path} failed with "${value.error}". ${value.message}`);
    return value;
  }
  const { sessionId } = await command('/session', { capabilities: {} }).catch((error) => {
    stop();
    throw error;
  });
  const send = (path, ...rest) => command(`/session/${sessionId}${path}`, ...rest);
  const act = (type, actions) => send('/actions', { actions: [{ type, id: type, actions }] });
  const keyEvents = (type, keys) => keys.map((key) => ({ type, value: KEYS[key] ?? key }));
  const stroke = (keys) => [...keyEvents('keyDown', keys), ...keyEvents('keyUp', keys.toReversed())];
  const evaluate = (run, ...args) => send('/execute/sync', { script: `return (${run})(...arguments)`, args });

  return {
    evaluate,
    goto: (url) => send('/url', { url }),
    reload: () => send('/refresh', {}),
    screenshot: async () => Buffer.from(await send('/screenshot', undefined, 'GET'), 'base64'),
    type: (text) =>
      act(
        'key',
        [...text].flatMap((key) => stroke([key])),
      ),
    press: (chord) => act('key', stroke(chord.split(/\+(?=.)/))),
    down: (key) => act('key', keyEvents('keyDown', [key])),
    up: (key) => act('key', keyEvents('keyUp', [key])),
    click: ([x, y], button = 'left') =>
      act('pointer', [
        { type: 'pointerMove', x: Math.round(x), y: Math.round(y) },
        { type: 'pointerDown', button: BUTTONS[button] },
        { type: 'pointerUp', button: BUTTONS[button] },
      ]),
    /** The window is never narrower than its toolbar, about 450 pixels. */
    async setViewport({ width, height }) {
      const [frameWidth, frameHeight] = await evaluate(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
      // With no window manager, the focus is wherever the screen's own pointer rests, which is in the middle.
      const [x, y] = [(SCREEN.width - width) >> 1, (SCREEN.height - height) >> 1];
      await send('/window/rect', { x, y, width: width + frameWidth, height: height + frameHeight });
    },
    close: () => send('', undefined, 'DELETE').finally(stop),
  };
}

async function startDriver() {
  const driverPath = findBrowser('webkit');
  const home = mkdtempSync(join(tmpdir(), 'agent-chat-webkit-'));
  const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', `${SCREEN.width}x${SCREEN.height}x24`], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(screen, 'spawn');
  const [display] = await once(screen.stdout, 'data');
  const port = await freePort();
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: `:${Number(display)}`,
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  };
  const driver = spawn(driverPath, ['--host=127.0.0.1', `--port=${port}`], { env, stdio: 'ignore' });
  function stop() {
    driver.kill();
    screen.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
  process.once('exit', stop);
  const address = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${address}/status`).catch(() => {}))) {
    if (driver.exitCode !== null) throw new Error(`${driverPath} ended with status ${driver.exitCode}.`);
    await sleep(50);
  }
  return { address, stop };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
