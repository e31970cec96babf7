import { textsOf, type Message } from '../protocol/chat-request.ts';

const CAUSE_LENGTH = 600;
const ECHO_WORDS = 3;
/** In scripts that are written without spaces, each character counts as a word. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?<!\\(?=[nrt]))(?:(?![${UNSPACED}])[\p{L}\p{N}])+`, 'gu');

/** Providers quote the key and the conversation in their errors. */
export function redact(cause: string, apiKey: string | undefined, messages: Message[]): string {
  const said = lettersOf(messages.flatMap(textsOf).join(''));
  const echoes = (text: string): boolean => said.includes(lettersOf(text));
  const text = (apiKey ? cause.replaceAll(apiKey, '[key]') : cause)
    .slice(0, CAUSE_LENGTH)
    .replace(/(?<!\w)(["'`])(.+?)\1(?!\w)/g, (quoted, _, inner: string) => (echoes(inner) ? '…' : quoted));
  const words = [...text.matchAll(WORD)];
  const kept = text.split('');
  for (let first = 0; first + ECHO_WORDS <= words.length; first++) {
    const last = words[first + ECHO_WORDS - 1]!;
    const [start, end] = [words[first]!.index, last.index + last[0].length];
    if (echoes(text.slice(start, end))) kept.fill('…', start, end);
  }
  return kept.join('').replace(/…+/g, '…');
}

/** Without spaces, punctuation or escapes, which a provider changes when it quotes. */
function lettersOf(text: string): string {
  return text.replace(/\\[nrt]|[^\p{L}\p{N}]/gu, '');
}
