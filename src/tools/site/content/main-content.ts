// Finds what a page says in its HTML alone. The index command uses it too, so it needs no more than the core of the DOM.
import { OFF_LIMITS } from '../../page/dom/marks.ts';
import { squash, withoutInvisible } from '../../page/dom/page-text.ts';
import type { Section } from './page.ts';

const NOT_TEXT = 'head,script,style,template,noscript,svg,canvas,iframe,object,input,select,textarea,button,dialog';
const HIDDEN = '[hidden]:not([hidden=until-found],[role=tabpanel]),[aria-hidden=true]:not([role=tabpanel])';
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
/** With the names that Sphinx, DocBook, MkDocs and Docusaurus give to their menus and to the marks beside headings. */
const NAVIGATION = `nav,[role=navigation],[role=search],[role=banner],[role=contentinfo],[data-pagefind-ignore],
  .navheader,.navfooter,.toc,.breadcrumb,.breadcrumbs,.sphinxsidebar,.headerlink,.header-anchor,.hash-link`;
/** These hold the site's frame, except in an article, where they hold its title and its notes. */
const FRAME = 'header,footer,aside,#header,#footer,#sidebar';
const LEFT_OUT = [OFF_LIMITS, NOT_TEXT, HIDDEN, NAVIGATION].join();
const MAIN = 'main,[role=main],[data-pagefind-body]';
const BLOCK =
  /^(address|article|aside|blockquote|br|caption|dd|details|div|dl|dt|fieldset|figcaption|figure|footer|form|header|hr|li|main|ol|p|section|summary|table|tr|ul)$/;

/** Says how text and links are written. */
export interface Writer {
  text?(node: Text): string;
  link?(words: string, href: string): string;
}

export function mainContent(document: Document, writer: Writer = {}): { title: string; sections: Section[] } {
  const marked = ['[data-pagefind-body]', MAIN].map((selector) => outermost(document, selector));
  const reader = new SectionReader(writer);
  for (const root of marked.find(({ length }) => length) ?? outermost(document, 'body')) reader.read(root);
  const sections = reader.finish();
  const [titleElement] = outermost(document, 'title').filter((element) => !element.closest('svg'));
  const title = outermost(document, 'body').length ? squash(titleElement?.textContent ?? '') : '';
  return { title: reader.title || title || (sections[0]?.heading ?? ''), sections };
}

function outermost(document: Document, selector: string): Element[] {
  return [...document.querySelectorAll(selector)].filter(
    (element) => !element.closest(`${OFF_LIMITS},template,[hidden]`) && !element.parentElement?.closest(selector),
  );
}

function isLeftOut(element: Element): boolean {
  return (
    // An accordion's question is a button in a heading.
    (element.matches(LEFT_OUT) && !isAccordionButton(element)) ||
    HIDING_STYLE.test(element.getAttribute('style') ?? '') ||
    (element.matches(FRAME) && !element.closest(`${MAIN},article`))
  );
}

function isAccordionButton(element: Element): boolean {
  return (
    element.matches('button') && !element.matches(OFF_LIMITS) && /^(h\d|dt)$/.test(element.parentElement!.localName)
  );
}

class SectionReader {
  /** The first top-level heading, which unlike `<title>` does not repeat the site's name. */
  title = '';
  #writer: Writer;
  #sections: Section[] = [{ heading: '', lines: [] }];
  #line = '';
  /** The latest id with no text after it. Generators often put a heading's id on a wrapper or on an empty anchor. */
  #pendingId: string | undefined;

  constructor(writer: Writer) {
    this.#writer = writer;
  }

  read(node: Node): void {
    if (node.nodeType === node.TEXT_NODE) return this.#write(this.#textOf(node));
    if (node.nodeType !== node.ELEMENT_NODE || isLeftOut(node as Element)) return;
    const element = node as Element;
    const name = element.localName;
    this.#pendingId = idOf(element) ?? this.#pendingId;
    if (/^h[1-6]$/.test(name) || element.matches('dt[id],summary')) return this.#readHeading(element);
    if (name === 'pre') return this.#readCode(element);
    if (name === 'tr' && !element.querySelector('table,h1,h2,h3')) return this.#readRow(element);
    if (name === 'a' && !element.querySelector('h1,h2,h3,h4,p')) return this.#write(this.#linkOf(element));
    if (BLOCK.test(name)) this.#endLine();
    for (const child of element.childNodes) this.read(child);
    if (BLOCK.test(name)) this.#endLine();
  }

  finish(): Section[] {
    this.#endLine();
    return this.#sections.filter(({ heading, lines }) => heading || lines.length);
  }

  #readHeading(element: Element): void {
    this.#endLine();
    const heading = squash(this.#textOf(element)).replace(/\s*[¶#§]$/, '');
    if (!heading) return;
    const inner = element.querySelector('[id],a[name]');
    this.#sections.push({
      heading,
      id: idOf(element) ?? this.#pendingId ?? (inner ? idOf(inner) : undefined),
      lines: [],
    });
    this.#pendingId = undefined;
    if (element.localName === 'h1') this.title ||= heading;
  }

  #readCode(element: Element): void {
    this.#endLine();
    const lines = withoutInvisible(this.#textOf(element)).split('\n');
    for (const line of lines) if (line.trim()) this.#sections.at(-1)!.lines.push(line.trimEnd());
    this.#pendingId = undefined;
  }

  #readRow(row: Element): void {
    this.#endLine();
    this.#write([...row.children].map((cell) => this.#textOf(cell)).join(' | '));
    this.#endLine();
  }

  #linkOf(link: Element): string {
    const [words, href] = [this.#textOf(link), link.getAttribute('href')];
    return href && words.trim() && this.#writer.link ? this.#writer.link(words, href) : words;
  }

  #textOf(node: Node): string {
    if (node.nodeType === node.TEXT_NODE) return this.#writer.text?.(node as Text) ?? (node as Text).data;
    if (node.nodeType !== node.ELEMENT_NODE || isLeftOut(node as Element)) return '';
    const text = Array.from(node.childNodes, (child) => this.#textOf(child)).join('');
    return BLOCK.test((node as Element).localName) ? `${text}\n` : text;
  }

  #write(text: string): void {
    this.#line += text;
    if (text.trim()) this.#pendingId = undefined;
  }

  #endLine(): void {
    const line = squash(this.#line);
    if (line) this.#sections.at(-1)!.lines.push(line);
    this.#line = '';
  }
}

function idOf(element: Element): string | undefined {
  return element.getAttribute('id') || (element.localName === 'a' && element.getAttribute('name')) || undefined;
}
