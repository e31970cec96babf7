import { chromium } from 'playwright-core';
import { findBrowser } from '../../../support/browsers.js';
import { packagePath, serve } from './site.js';

const SETTLE_MS = 700;

export const launch = () =>
  chromium.launch({
    executablePath: findBrowser(),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--no-first-run',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });

/** A fresh context that aborts every request leaving `origin`. */
export async function isolatedContext(browser, origin) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, serviceWorkers: 'block' });
  await context.route(
    (url) => url.origin !== origin,
    (route) => route.abort(),
  );
  return context;
}

/** Loads a corpus page, installs the adapter as `window.subject`, and runs `use(page)`. */
export async function withPage(browser, entry, adapter, use) {
  const site = await serve(packagePath(entry.root), entry.files);
  const context = await isolatedContext(browser, site.origin);
  try {
    const page = await context.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(`${site.origin}/${entry.path}`);
    await entry.prepare?.(page);
    await page.waitForTimeout(SETTLE_MS);
    if (errors.length) throw new Error(`${entry.id} did not load cleanly: ${errors.join('; ')}`);
    await page.evaluate(await adapter.script());
    return await use(page);
  } finally {
    await context.close();
    site.close();
  }
}
