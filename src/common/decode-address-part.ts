/** Decodes a path or a fragment. Unlike `decodeURIComponent`, it never throws. */
export function decodeAddressPart(text: string): string {
  return new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('')!;
}
