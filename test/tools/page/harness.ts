import { expect } from 'chai';
import { pageTools } from '../../../src/tools/page/index.ts';

export const tools = Object.fromEntries(pageTools().map((tool) => [tool.name, tool]));
export const $ = (selector) => document.querySelector(selector);

const cleanups = [];
export const onCleanup = (cleanup) => cleanups.push(cleanup);

afterEach(() => {
  for (const cleanup of cleanups.splice(0).reverse()) cleanup();
  for (const ring of document.querySelectorAll('agent-chat-highlight')) ring.remove();
  scrollTo(0, 0);
});

/** Puts markup on the page, declarative shadow roots included, until the test ends. */
export function show(html = '') {
  const container = document.body.appendChild(document.createElement('div'));
  container.setHTMLUnsafe(html);
  onCleanup(() => container.remove());
  return container;
}

let calls = 0;

/** The calls that asked for an Undo button although they might fail. */
export const savedForUndo = new Set();

/** What the visitor has attached, and the pictures that tools have given the model. */
export const [attached, images] = [[], []];
afterEach(() => (attached.length = images.length = 0));

const attachImage = (dataUrl) => images.push(dataUrl);

export async function attachment(name) {
  const file = attached.find((file) => file.name === name);
  if (!file) throw new Error(`There is no attachment "${name}".`);
  return file;
}

/** Calls a tool as the gate would, holding `page.read` and `page.act` only. */
export async function call(name, args = {}, callId = `call${++calls}`) {
  await tools[name].intent?.(args, { attachment });
  const allows = (capability) => capability !== 'page.navigate';
  const saveForUndo = () => savedForUndo.add(callId);
  return tools[name].execute(args, {
    signal: new AbortController().signal,
    callId,
    allows,
    saveForUndo,
    attachment,
    attachImage,
  });
}

export const read = (scope = 'page') => call('page_read', { scope });

/** The lines between the data marks. */
export const linesOf = (text) => text.split(/<page .*>\n|\n<\/page>/)[1].split('\n');

/** A reading without its title and refs, for comparing whole. */
export const outline = async (scope?) =>
  linesOf(await read(scope))
    .slice(1)
    .map((line) => line.replace(/ \[e\d+\]/, ''));

export function refIn(text, name) {
  const ref = text
    .split('\n')
    .find((line) => line.includes(`${name} [e`))
    ?.match(/\[(e\d+)\]/)[1];
  expect(ref, `a ref for "${name}" in:\n${text}\n`).to.be.a('string');
  return ref;
}

export const ref = async (name) => refIn(await read(), name);
export const click = async (name) => call('page_click', { ref: await ref(name) });
export const press = async (key, name?) => call('page_press', { key, ref: name && (await ref(name)) });

export async function fill(values, callId?) {
  const page = await read();
  const fields = Object.entries(values).map(([name, value]) => ({ ref: refIn(page, name), value }));
  return call('page_fill', { fields }, callId);
}

export const undo = (callId) => tools.page_fill.undo({}, { callId });

/** The message of the error that a call must end in. */
export const failure = (promise) =>
  Promise.resolve(promise).then(
    (result) => expect.fail(`It succeeded with: ${result}`),
    (error) => (error.name === 'AssertionError' ? Promise.reject(error) : error.message),
  );

export async function showFrame(html, attributes = '') {
  const frame = show(`<iframe ${attributes}></iframe>`).firstChild;
  frame.srcdoc = `<!doctype html>${html}`;
  await new Promise((resolve) =>
    frame.addEventListener('load', () => frame.contentDocument.URL === 'about:srcdoc' && resolve()),
  );
  return frame;
}
