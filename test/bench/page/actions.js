// On the login page: time per click and per fill, and whether a password reaches the snapshot.
// Usage: node actions.js [--adapters a,b]
import { adapters } from './adapters/index.js';
import { corpus } from './corpus.js';
import { launch, withPage } from './lib/browser.js';
import { chosen, median, round, save } from './lib/cli.js';

const RUNS = 3;
const SECRET = 'made-up-pw-4417';
const EMAIL = 'ana@example.test';

/** Runs in the page. Throws when the action had no effect. */
async function timeAction({ action, text }) {
  const { subject } = window;
  if (!subject[action]) return null;
  await subject.snapshot();
  const element = document.querySelector(action === 'click' ? 'label[for=customCheck]' : '[type=email]');
  const state = () => element.control?.checked ?? element.value;
  const before = state();
  const start = performance.now();
  await subject[action](element, text);
  const ms = performance.now() - start;
  if (state() === before) throw new Error(`${action} changed nothing`);
  return ms;
}

async function measure(page) {
  const result = {};
  for (const action of ['click', 'fill']) {
    const times = [];
    for (let run = 0; run < RUNS; run++) times.push(await page.evaluate(timeAction, { action, text: `user${run}` }));
    result[`${action}Ms`] = times.includes(null) ? null : round(median(times));
  }
  const shows = async (value) => (await page.evaluate(() => window.subject.snapshot())).includes(value);
  await page.fill('[type=email]', EMAIL);
  await page.locator('[type=password]').pressSequentially(SECRET);
  result.showsTypedText = await shows(EMAIL);
  result.leaksTypedPassword = await shows(SECRET);
  // React copies a controlled input's value into its attribute.
  await page.$eval('[type=password]', (input) => input.setAttribute('value', input.value));
  result.leaksMirroredPassword = await shows(SECRET);
  return result;
}

const subjects = chosen('adapters', adapters);
const login = corpus.find((entry) => entry.id === 'login');
const browser = await launch();
const rows = [];
try {
  for (const adapter of subjects)
    rows.push({ adapter: adapter.id, ...(await withPage(browser, login, adapter, measure)) });
} finally {
  await browser.close();
}
save('actions.json', rows);
console.table(rows);
