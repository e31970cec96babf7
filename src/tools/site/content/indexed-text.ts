// Pagefind stores a page as one line of text. Invisible marks let `agent-chat-index` keep its sections and lines too.
// Page text never holds them, since `withoutInvisible` has removed them.
import type { Section } from './page.ts';

const LINE = '\u2063';
const HEADING = '\u2062';
/** Starts a heading that has an id. Pagefind lists the ids in the same order. */
const LINKED_HEADING = '\u2064';

/** The HTML from which Pagefind indexes these sections. */
export function toIndexedHtml(sections: Section[]): string {
  return sections
    .map(({ heading, id, lines }) => {
      const opening = id ? `<h2 id="${escapeHtml(id)}">${LINKED_HEADING}` : `<h2>${HEADING}`;
      return `${opening} ${escapeHtml(heading)} ${LINE}</h2><p>${lines.map(escapeHtml).join(` ${LINE} `)} ${LINE}</p>`;
    })
    .join('');
}

/** The sections in a page's stored text, or nothing if another tool built the index. */
export function fromIndexedText(text: string, ids: string[]): Section[] | undefined {
  const sections = text.match(new RegExp(`[${HEADING}${LINKED_HEADING}][^${HEADING}${LINKED_HEADING}]*`, 'g'));
  if (!sections || !text.startsWith(sections[0])) return;
  let linked = 0;
  return sections.map((section) => {
    const [heading = '', ...lines] = section
      .slice(1)
      .split(LINE)
      .map((line) => line.trim());
    return { heading, id: section[0] === LINKED_HEADING ? ids[linked++] : undefined, lines: lines.filter(Boolean) };
  });
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
