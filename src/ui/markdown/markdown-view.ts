import { Renderer } from './renderer.ts';

export interface MarkdownOptions {
  /** Hosts (`cdn.example.com`, which means HTTPS) or origins from which images may load. */
  imageHosts: () => readonly string[];
  labels: () => { copy: string; copied: string };
  /** The visitor chose a link to another origin. Nothing opens unless this opens it. */
  confirmLink(url: string): void;
}

/** Milliseconds of rendering in one frame. Laying out the result takes the browser several times as long. */
const SLICE_MS = 5;
const COPIED_MS = 2000;

/**
 * Shows Markdown in `container`, which it owns. A long text, and one that needs a download, goes on
 * rendering after `update` returns, with `aria-busy` set on the container; watch its size to follow it.
 */
export class MarkdownView {
  readonly #container: HTMLElement;
  readonly #options: MarkdownOptions;
  #renderer?: Renderer;
  #settingsKey?: string;
  #text = '';
  #streaming = true;
  #steps?: ReturnType<Renderer['render']>;
  #paused = false;
  #codeObserver?: IntersectionObserver;

  constructor(container: HTMLElement, options: MarkdownOptions) {
    this.#container = container;
    this.#options = options;
    container.classList.add('markdown');
    for (const type of ['click', 'auxclick', 'keydown']) container.addEventListener(type, (e) => this.#activate(e));
  }

  /** Takes the whole text so far. It starts afresh unless this extends a streaming text under the same options. */
  update(text: string, streaming: boolean): void {
    const settings = { imageHosts: this.#options.imageHosts(), copyLabel: this.#options.labels().copy };
    const key = JSON.stringify(settings);
    const sameSettings = key === this.#settingsKey;
    if (sameSettings && text === this.#text && streaming === this.#streaming) return;
    if (!this.#renderer || !sameSettings || !this.#streaming || !text.startsWith(this.#text)) {
      this.#renderer = new Renderer(this.#container, settings, (code) => this.#colourWhenSeen(code));
    }
    this.#settingsKey = key;
    this.#text = text;
    this.#streaming = streaming;
    this.#steps = this.#renderer.render(text.replace(/^\ufeff/, ''), streaming);
    if (!this.#paused) this.#work();
  }

  #work(): void {
    const deadline = performance.now() + SLICE_MS;
    let step;
    do step = this.#steps!.next();
    while (!step.done && !step.value && performance.now() < deadline);
    if (this.#paused === step.done) this.#container.ariaBusy = step.done ? null : 'true';
    this.#paused = !step.done;
    if (step.value) void step.value.then(() => this.#work());
    else if (!step.done) requestAnimationFrame(() => this.#work());
  }

  #colourWhenSeen(code: Element): void {
    if (!code.getAttribute('data-language') || !globalThis.IntersectionObserver) return;
    this.#codeObserver ??= new IntersectionObserver((entries, observer) => {
      for (const { target, isIntersecting } of entries) {
        if (!isIntersecting) continue;
        observer.unobserve(target);
        import('./code-colours.ts').then(({ colourCode }) => colourCode(target)).catch(reportError);
      }
    });
    this.#codeObserver.observe(code);
  }

  #activate(event: Event): void {
    const control = (event.target as Element).closest<HTMLElement>('[data-address], .code-block button');
    const address = control?.dataset.address;
    const { key, button } = event as KeyboardEvent & MouseEvent;
    if (address && (key === 'Enter' || button < 2)) {
      event.preventDefault();
      this.#options.confirmLink(address);
    } else if (control && event.type === 'click') void this.#copy(control);
  }

  async #copy(button: HTMLElement): Promise<void> {
    const code = button.closest('.code-block')!.querySelector('code')!;
    try {
      await navigator.clipboard.writeText(code.textContent.replace(/\n$/, ''));
    } catch {
      // Plain HTTP has no clipboard API, and a frame may be denied it.
      getSelection()!.selectAllChildren(code);
      if (!document.execCommand('copy')) return;
    }
    button.textContent = this.#options.labels().copied;
    setTimeout(() => (button.textContent = this.#options.labels().copy), COPIED_MS);
  }
}
