import { MarkdownView, markdownStyles } from '../../markdown/index.ts';
import type { Feature } from '../load-extras.ts';
import type { Panel } from '../../panel/panel.ts';
import type { Row } from '../row/row.ts';

interface Rendered {
  element: HTMLElement;
  view: MarkdownView;
}

/** The text of each reply. */
export default class Markdown implements Feature {
  readonly styles = [markdownStyles];
  #panel: Panel;
  #rendered = new WeakMap<Row, Rendered>();

  constructor(panel: Panel) {
    this.#panel = panel;
  }

  render(row: Row, text: string): HTMLElement {
    const rendered = this.#rendered.get(row) ?? this.#create();
    this.#rendered.set(row, rendered);
    rendered.view.update(text, row.item.type === 'turn' && row.item.streaming);
    return rendered.element;
  }

  #create(): Rendered {
    const panel = this.#panel;
    const element = document.createElement('div');
    element.part.add('message', 'assistant-message');
    const view = new MarkdownView(element, {
      imageHosts: () => panel.host.imageHosts?.match(/[^\s,]+/g) ?? [],
      labels: () => panel.strings,
      confirmLink: (url) => panel.confirmLink(url),
    });
    return { element, view };
  }
}
