import { decodeNumericCharacterReference } from 'micromark-util-decode-numeric-character-reference';

const REFERENCE = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|([a-z][a-z\d]{1,31}));/gi;

let entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\u00a0' };

export function decodeEntities(text: string): string {
  return text.replace(REFERENCE, (whole, decimal?: string, hex?: string, name = '') => {
    if (name) return Object.hasOwn(entities, name) ? entities[name]! : whole;
    return decodeNumericCharacterReference((decimal ?? hex)!, hex ? 16 : 10);
  });
}

let loading: Promise<unknown> | undefined;
let settled = false;

/**
 * Downloads the full table of names (12 kB) if the text uses one that is not at hand, and returns nothing otherwise.
 * If the download fails, such names show as they were written.
 */
export function loadEntities(text: string): Promise<unknown> | undefined {
  if (settled || !text.match(REFERENCE)?.some((reference) => decodeEntities(reference) === reference)) return;
  return (loading ??= import('character-entities')
    .then(({ characterEntities }) => (entities = characterEntities), reportError)
    .then(() => (settled = true)));
}
