/** The primary subtag of the nearest `lang`, looking through shadow roots. */
export function languageOf(element: Element | undefined): string {
  if (!element) return 'en';
  const tag = element.closest('[lang]')?.getAttribute('lang');
  return tag ? tag.trim().toLowerCase().split(/[-_]/)[0]! : languageOf((element.getRootNode() as ShadowRoot).host);
}
