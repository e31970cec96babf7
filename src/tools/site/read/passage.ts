import type { Passage } from '../../../common/site-findings.ts';
import { clip } from '../../page/dom/page-text.ts';
import { sanitize, sanitizeKeepingSpace } from '../../page/privacy/sanitize.ts';
import type { Page, Section } from '../content/page.ts';

const MAX_TITLE_LENGTH = 120;

/** Some of a section's text as the model may see it. All text of the site passes through here. */
export function passageOf(page: Page, { heading, id, lines }: Section, text: string): Passage {
  const address = page.url.pathname + page.url.search;
  const [title, subtitle] = [page.title, heading].map((words) => clip(sanitize(words), MAX_TITLE_LENGTH));
  return {
    // The model gave this address, or the site published it. However much it may look like a token, it is no secret.
    url: (id ? `${address}#${encodeURIComponent(id)}` : address).replace(/[()]/g, escapeBracket),
    title: title || address,
    heading: subtitle === title ? '' : subtitle!,
    text: sanitizeKeepingSpace(text),
    atHeading: !!id && text.startsWith(lines[0]?.slice(0, 40) ?? ''),
  };
}

/** A bracket would end a Markdown link. */
const escapeBracket = (bracket: string): string => (bracket === '(' ? '%28' : '%29');
