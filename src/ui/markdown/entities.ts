import { decodeNumericCharacterReference } from 'micromark-util-decode-numeric-character-reference';

const REFERENCE = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|([a-z][a-z\d]{1,31}));/gi;

let entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\u00a0' };

export function decodeEntities(text: string): string {
  return text.replace(REFERENCE, (whole, decimal?: string, hex?: string, name = '') => {
    if (name) return Object.hasOwn(entities, name) ? entities[name]! : whole;
    return decodeNumericCharacterReference((decimal ?? hex)!, hex ? 16 : 10);
  });
}

export function hasUnknownEntity(text: string): boolean {
  return !!text.match(REFERENCE)?.some((reference) => decodeEntities(reference) === reference);
}

export async function loadAllEntities(): Promise<void> {
  entities = (await import('character-entities')).characterEntities;
}
