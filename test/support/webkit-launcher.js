import { launchWebKit } from './webkit.js';

/** The size that the test runner gives a page in the other browsers. */
const VIEWPORT = { width: 800, height: 600 };

/** Web Test Runner's launcher for WebKit. */
export function webkitLauncher() {
  const urls = new Map();
  let browser;
  return {
    name: 'WebKit',
    // The runner's commands for keys, the mouse and the viewport then work, through this much of Puppeteer's page.
    type: 'puppeteer',
    getPage: () => ({
      keyboard: browser,
      mouse: { click: (x, y, { button }) => browser.click([x, y], button) },
      setViewport: browser.setViewport,
    }),
    initialize: async () => void (browser = await launchWebKit()),
    stop: () => browser?.close(),
    isActive: (session) => urls.has(session),
    getBrowserUrl: (session) => urls.get(session),
    async startSession(session, url) {
      urls.set(session, url);
      await browser.setViewport(VIEWPORT);
      await browser.goto(url);
    },
    async stopSession(session) {
      urls.delete(session);
      // A crash fails its own file, and no other.
      await browser.goto('about:blank').catch(async () => {
        await browser.close().catch(() => {});
        browser = await launchWebKit();
      });
      return {};
    },
  };
}
