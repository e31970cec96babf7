import type { Report } from 'agent-chat-element/eval';
import { chromium, type Browser, type Page } from 'playwright-core';
// @ts-expect-error -- Plain JavaScript, as the test runner's configuration imports it too.
import { CHROMIUM_FLAGS, findBrowser } from '../../test/support/browsers.js';
import type { Site } from '../server/site.ts';
import type { Selection } from './scenarios/index.ts';

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findBrowser(), args: CHROMIUM_FLAGS });
}

export async function openBench(browser: Browser, site: Site): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  // A model may invent an address on another site, and the scenario's visitor approves it.
  await page.route(
    ({ href }) => !href.startsWith(site.url),
    (route) => route.abort(),
  );
  await page.goto(`${site.url}demo/evaluation.html`);
  return page;
}

export async function evaluateIn(
  page: Page,
  selection: Selection,
  onReport: (soFar: Report) => unknown,
): Promise<Report> {
  await page.exposeFunction('onReport', onReport);
  return page.evaluate((chosen) => window.bench.evaluate(chosen, Reflect.get(window, 'onReport')), selection);
}
