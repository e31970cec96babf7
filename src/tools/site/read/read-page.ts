import { ToolError } from '../../../agent/tools/tool.ts';
import { decodeAddressPart } from '../../../common/decode-address-part.ts';
import type { Findings } from '../../../common/site-findings.ts';
import { pack, piecesOf } from '../content/page.ts';
import { fetchPage, OBSTACLES, resolve } from './fetch-page.ts';
import { passageOf } from './passage.ts';

/** About a thousand tokens of English. */
const PART_LENGTH = 4000;
/** What a section's heading and address add to it, roughly. */
const LABEL_LENGTH = 80;
/** The server never sees such a route, and would answer with the text of another view. */
const HASH_ROUTE = /^#!?\/./;

/** One part of a page. An address with a fragment starts at that heading. */
export async function readPage(address: string, part: number, signal: AbortSignal): Promise<Findings> {
  const url = resolve(address.trim(), document.baseURI);
  if (url?.origin !== location.origin || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new ToolError('invalid_arguments', 'Only pages of this site can be read. Give a path, such as /help.');
  }
  if (HASH_ROUTE.test(url.hash)) throw new Error(OBSTACLES.shell);
  const page = await fetchPage(url, signal, { withLinks: true });
  const fragment = decodeAddressPart(url.hash.slice(1));
  const start = page.sections.findIndex(({ id }) => id === fragment);
  const pieces = page.sections.slice(Math.max(start, 0)).flatMap((section) => {
    const texts = piecesOf(section, PART_LENGTH / 2);
    return (texts.length ? texts : ['']).map((text) => ({ section, text }));
  });
  const parts = pack(pieces, PART_LENGTH, ({ text }) => text.length + LABEL_LENGTH);
  const chosen = parts[part - 1];
  if (!chosen) throw new ToolError('invalid_arguments', `Give a part from 1 to ${parts.length}.`);
  const readOn = part < parts.length ? ` To read on, call site_read with the same url and part ${part + 1}.` : '';
  return {
    passages: chosen.map(({ section, text }) => passageOf(page, section, text)),
    note: parts.length > 1 ? `Part ${part} of ${parts.length}.${readOn}` : '',
  };
}
