import { MarkdownView, markdownStyles } from '../../../src/ui/markdown/index.ts';

const hosts = [];

/** A view in a styled shadow root. `confirmed` collects what it passes to `confirmLink`. */
export function mount(options = {}) {
  const host = document.body.appendChild(document.createElement('div'));
  hosts.push(host);
  host.style.width = '380px';
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [markdownStyles.styleSheet];
  const container = root.appendChild(document.createElement('div'));
  const confirmed = [];
  const view = new MarkdownView(container, {
    imageHosts: () => [],
    labels: () => ({ copy: 'Copy', copied: 'Copied' }),
    confirmLink: (url) => confirmed.push(url),
    ...options,
  });
  async function update(text, streaming = false) {
    view.update(text, streaming);
    while (container.ariaBusy) await new Promise((resolve) => setTimeout(resolve));
  }
  return { host, container, view, confirmed, update };
}

export function unmountAll() {
  for (const host of hosts.splice(0)) host.remove();
}

export async function render(text, options = {}) {
  const mounted = mount(options);
  await mounted.update(text);
  return mounted;
}

/** The HTML of `text` streamed in pieces of the given sizes, used in turn. Nothing is on screen, so nothing is coloured. */
export async function htmlOf(text, sizes = [Infinity], options = {}) {
  const { host, container, update } = mount(options);
  host.remove();
  for (let turn = 0, end = sizes[0]; end <= text.length; end += sizes[++turn % sizes.length]) {
    await update(text.slice(0, end), true);
  }
  await update(text);
  return container.innerHTML;
}

export async function until(condition) {
  while (!condition()) await new Promise(requestAnimationFrame);
}
