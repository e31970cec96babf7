import { decodeNumericCharacterReference } from 'micromark-util-decode-numeric-character-reference';

const REFERENCE = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|([a-z][a-z\d]{1,31}));/gi;

let entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\u00a0' };
let loaded = false;

export function decodeEntities(text: string): string {
  return text.replace(REFERENCE, (whole, decimal?: string, hex?: string, name = '') => {
    if (name) return Object.hasOwn(entities, name) ? entities[name]! : whole;
    return decodeNumericCharacterReference((decimal ?? hex)!, hex ? 16 : 10);
  });
}

/** Fetches the full table of names if `text` needs it. Should that fail, the rarer names show as they were written. */
export function loadEntities(text: string): Promise<unknown> | undefined {
  if (loaded || !text.match(REFERENCE)?.some((reference) => decodeEntities(reference) === reference)) return;
  return import('character-entities')
    .then((module) => (entities = module.characterEntities), reportError)
    .then(() => (loaded = true));
}
