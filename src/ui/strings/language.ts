/** The primary subtag of the nearest `lang`, looking through shadow roots. */
export function languageOf(element: Element | undefined): string {
  if (!element) return 'en';
  const tag = element.closest('[lang]')?.getAttribute('lang');
  return tag ? tag.trim().toLowerCase().split(/[-_]/)[0]! : languageOf((element.getRootNode() as ShadowRoot).host);
}

/** The launcher shows before any translation loads. Spanish, French and German say "Chat" too. */
export const LAUNCHER_LABELS: Record<string, string> = { ko: '채팅', ja: 'チャット', zh: '聊天', ar: 'محادثة' };
