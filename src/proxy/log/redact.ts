import { textsOf, type Message } from '../protocol/chat-request.ts';

const CAUSE_LENGTH = 600;
/** A shorter word is found inside some word of any conversation, so it is struck only where it stands alone there. */
const FRAGMENT_LENGTH = 4;

/** What errors are written in. These stay even if the conversation has them too, so that a cause can be read. */
const ERROR_WORDS = new Set(
  `a an and are as at be but by can cannot for from has have if in is it may must no not of on only or than that the this
  to too was with you your api argument arguments call calls content context error expected failed field found function
  image input invalid key length limit long maximum message messages missing model name output parameter request required
  result role schema string text token tokens tool tools type unknown upstream user value`.split(/\s+/),
);

/** Escaped or encoded text, which cannot be compared with the conversation. */
const ENCODED = /\\[ux][\da-f]{2}|%[\da-f]{2}|&#|[a-z\d+/]{48}/i;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;

/**
 * Providers quote the key and the conversation in their errors, whole or in part, with or without quotation marks. A
 * secret can be any one word, so every word that the conversation holds is struck, with the symbols that touch it.
 */
export function redact(cause: string, apiKey: string | undefined, messages: Message[]): string {
  const saidWords = wordsOf(messages.flatMap(quotableIn).join(' '));
  const alone = new Set(saidWords);
  // With no separators, as a provider may quote "4111 1111" as "41111111".
  const joined = saidWords.join('');
  const wasSaid = (word: string): boolean =>
    !ERROR_WORDS.has(word) &&
    (word.length < FRAGMENT_LENGTH && /^[a-z\d]+$/.test(word) ? alone.has(word) : joined.includes(word));

  return (apiKey ? cause.replaceAll(apiKey, '[key]') : cause)
    .slice(0, CAUSE_LENGTH)
    .replace(/[^\s"'`]+/g, (run: string, offset: number) => {
      const isStatus = !offset && /^[1-5]\d\d$/.test(run);
      return !isStatus && (ENCODED.test(run) || wordsOf(run).some(wasSaid)) ? '…' : run;
    })
    .replace(/…(\s+…)+/g, '…');
}

function quotableIn(message: Message): string[] {
  if (message.role !== 'user') return textsOf(message);
  return [...textsOf(message), ...message.content.flatMap((part) => (part.type === 'file' ? part.file.filename : []))];
}

function wordsOf(text: string): string[] {
  return (
    text
      .replace(/\\[nrt]/g, ' ')
      .normalize('NFKC')
      .toLowerCase()
      .match(WORD) ?? []
  );
}
