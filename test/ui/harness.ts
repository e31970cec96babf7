import { sendKeys } from '@web/test-runner-commands';
import { randomId } from '../../src/common/random-id.ts';
import '../../src/index.ts';
import { scriptedModel } from '../../src/testing.ts';

afterEach(() => {
  for (const element of document.querySelectorAll('agent-chat, .fixture')) element.remove();
});

/** Resolves to the first truthy value of `check`, looked at once a frame. */
export async function until(check, what = String(check)) {
  for (const deadline = performance.now() + 10_000; performance.now() < deadline; await frame()) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

export const frame = () => new Promise(requestAnimationFrame);

export const never = new Promise(() => {});

export function fixture(tag = 'div', html = '') {
  return document.body.appendChild(
    Object.assign(document.createElement(tag), { className: 'fixture', innerHTML: html }),
  );
}

/** A tool that records its calls in `calls`. */
export function tool(name, overrides = {}) {
  const calls = [];
  const execute = (args) => (calls.push(args), 'ok');
  return { name, description: `Does ${name}.`, inputSchema: { type: 'object' }, execute, calls, ...overrides };
}

export const call = (name, args = {}) => ({ calls: [{ name, args }] });

/** A model whose one reply the test writes piece by piece. */
export function manualModel() {
  const reply = { text: '', reasoning: '', calls: [] };
  let request;
  return {
    respond: (_, options) => new Promise((resolve) => (request = { ...options, resolve })),
    started: () => until(() => request),
    write: (text) => request.onProgress(Object.assign(reply, { text: reply.text + text })),
    retry: () => request.onRetry(60_000),
    finish: () => request.resolve(reply),
  };
}

/** Puts an open `<agent-chat>` with a scripted model on the page. */
export async function openChat(turns = [], properties = {}, parent = document.body) {
  const defaults = { id: randomId(), user: randomId(), history: 'memory', open: true, model: scriptedModel(turns) };
  const chat = new Chat(parent.appendChild(Object.assign(document.createElement('agent-chat'), defaults, properties)));
  await chat.element.updateComplete;
  if (!chat.element.open) return chat;
  // The panel slides into place, and positions taken meanwhile would be off.
  const panel = await chat.status('idle');
  await Promise.allSettled(panel.getAnimations().map(({ finished }) => finished));
  return chat;
}

/** Drives the element as a visitor would. */
export class Chat {
  constructor(element) {
    this.element = element;
  }

  get model() {
    return this.element.model;
  }

  get focused() {
    return this.element.shadowRoot.activeElement;
  }

  get input() {
    return this.part('input');
  }

  /** What screen readers were last told. */
  get announcement() {
    return this.all('.root > [role=status]')[0].textContent;
  }

  get messages() {
    return this.parts('message').map((message) => message.textContent.trim());
  }

  all(selector) {
    const found = [...this.element.shadowRoot.querySelectorAll(selector)];
    return found.filter((element) => element.checkVisibility({ visibilityProperty: true }));
  }

  parts(name) {
    return this.all(`[part~=${name}]`);
  }

  part(name) {
    return this.parts(name).at(-1);
  }

  shown(name) {
    return until(() => this.part(name), `the ${name} part`);
  }

  button(name) {
    return this.all('button, a, summary').findLast((it) => (it.ariaLabel ?? it.textContent.trim()) === name);
  }

  field(label) {
    const named = (it) =>
      (it.ariaLabel ?? it.labels[0]?.querySelector('small')?.textContent ?? it.labels[0]?.textContent.trim()) === label;
    return this.all('input, textarea, select').findLast(named);
  }

  status(status) {
    return until(() => this.element.shadowRoot.querySelector(`[data-status=${status}]`), `the status ${status}`);
  }

  sees(text, part = 'panel') {
    return until(() => this.part(part)?.innerText.includes(text), `"${text}" in the ${part}`);
  }

  async press(name) {
    const button = await until(() => this.button(name), `the button "${name}"`);
    button.focus();
    button.click();
    await frame();
  }

  async fill(label, value) {
    const field = await until(() => this.field(label), `the field "${label}"`);
    field.focus();
    field.value = field.options ? [...field.options].find(({ text }) => text === value).value : value;
    field.dispatchEvent(new Event('input', { bubbles: true }));
  }

  type(text) {
    this.input.focus();
    this.input.value = text;
    this.input.dispatchEvent(new Event('input'));
  }

  async send(text) {
    this.type(text);
    await sendKeys({ press: 'Enter' });
  }

  /** Does something, then waits for the run that it starts or lets go on to end, and for the panel to show that. */
  async finish(action) {
    const ended = new Promise((resolve) => this.element.addEventListener('agent-run-end', resolve, { once: true }));
    await action();
    const { detail } = await ended;
    await new Promise((resolve) => setTimeout(resolve));
    await frame();
    await this.status('idle');
    if (detail.text) await until(() => this.part('assistant-message'));
    return detail;
  }

  ask(text) {
    return this.finish(() => this.send(text));
  }

  approve() {
    return this.finish(() => this.press('Approve'));
  }

  deny() {
    return this.finish(() => this.press('Deny'));
  }

  stop() {
    return this.finish(() => this.press('Stop'));
  }

  /** Firefox drops the files of a transfer that is given to an event's constructor. */
  give(files, how = 'drop') {
    const transfer = new DataTransfer();
    for (const file of files) transfer.items.add(file);
    if (how === 'drop' || how === 'paste') {
      const event = new Event(how, { bubbles: true, cancelable: true });
      this.input.dispatchEvent(Object.assign(event, { [how === 'drop' ? 'dataTransfer' : 'clipboardData']: transfer }));
    } else {
      const picker = this.part(how).querySelector('[type=file]');
      picker.files = transfer.files;
      picker.dispatchEvent(new Event('change'));
    }
  }

  get attached() {
    return this.all('[part=composer] li').map((file) => file.textContent.trim());
  }

  get threadTitles() {
    return this.all('.thread .open > span').map((title) => title.textContent);
  }

  async openThread(title) {
    (await until(() => this.all('.thread .open > span').find((it) => it.textContent === title))).click();
  }
}
