import { after } from 'node:test';
import { createBackend } from '../../demo/server/backend.ts';
import { serveDemo } from '../../demo/server/site.ts';
import { launchChromium } from '../support/site.ts';

export async function startDemo(options) {
  const backend = createBackend({ env: {}, ...options });
  const [site, browser] = await Promise.all([serveDemo(backend), launchChromium()]);
  after(() => Promise.all([browser.close(), site.close()]));
  return { backend, site, browser };
}

/** A visitor in a fresh browser profile. */
export async function visit(t, { site, browser }, path = '', device = {}) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    reducedMotion: 'reduce',
    ...device,
  });
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(site.url + path);
  const button = (name) => page.getByRole('button', { name, exact: true });

  return {
    page,
    button,
    shop: () => page.evaluate(() => JSON.parse(localStorage.getItem('shop') ?? '{}')),

    /** Types a message. Resolves when its run ends, to the run's result and the names of the tools that executed. */
    async say(text) {
      const watcher = await page.evaluateHandle(() => {
        const executed = [];
        document.addEventListener('agent-tool-call', ({ detail }) => executed.push(detail.name));
        const ended = new Promise((resolve) =>
          document.addEventListener('agent-run-end', ({ detail }) => resolve({ ...detail, executed })),
        );
        return { ended };
      });
      await page.locator('[part~=launcher]').click();
      await page.locator('[part~=input]').fill(text);
      await page.keyboard.press('Enter');
      return watcher.evaluate(({ ended }) => ended);
    },
  };
}
