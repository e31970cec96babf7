import type { Passage } from '../../../common/site-findings.ts';
import { clip } from '../../page/dom/page-text.ts';
import { describeAddress } from '../../page/privacy/describe-address.ts';
import { sanitize, sanitizeKeepingSpace } from '../../page/privacy/sanitize.ts';
import type { Page, Section } from '../content/page.ts';

const MAX_TITLE_LENGTH = 120;

/** Some of a section's text as the model may see it. All text of the site passes through here. */
export function passageOf(page: Page, { heading, id, lines }: Section, text: string): Passage {
  const address = describeAddress(page.url);
  const [title, subtitle] = [page.title, heading].map((words) => clip(sanitize(words), MAX_TITLE_LENGTH));
  return {
    // An id is part of the public page, however much it may look like a token.
    url: id ? `${address}#${encodeURIComponent(id).replace(/[()]/g, escapeBracket)}` : address,
    title: title || address,
    heading: subtitle === title ? '' : subtitle!,
    text: sanitizeKeepingSpace(text),
    atHeading: !!id && text.startsWith(lines[0]?.slice(0, 40) ?? ''),
  };
}

/** A bracket would end a Markdown link. */
const escapeBracket = (bracket: string): string => (bracket === '(' ? '%28' : '%29');
