/** FNV-1a, in at most seven letters and digits. It tells names apart, and keeps no secret. */
export function shortHash(text: string): string {
  let value = 0x811c9dc5;
  for (const character of text) value = Math.imul(value ^ character.codePointAt(0)!, 0x01000193);
  return (value >>> 0).toString(36);
}
