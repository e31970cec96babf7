/** The launcher shows before any translation loads. Spanish, French and German say "Chat" too. */
export const LAUNCHER_LABELS: Record<string, string> = { ko: '채팅', ja: 'チャット', zh: '聊天', ar: 'محادثة' };
