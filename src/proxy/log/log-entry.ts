import type { ModelErrorCode } from '../../policy/wire.ts';
import type { ProxyError } from '../protocol/proxy-error.ts';
import type { Spending } from '../limits/meter.ts';
import type { Settings } from '../settings/proxy-options.ts';
import { textsOf, type Message } from '../protocol/chat-request.ts';

/** One for each chat request and each refusal. It holds no message text and no key. */
export interface LogEntry {
  time: string;
  model: string;
  origin?: string;
  /** `id:` and what `authorize` said, `ip:` and a network address, or `unknown`. */
  visitor?: string;
  outcome: 'done' | 'cancelled' | ModelErrorCode;
  durationMs: number;
  usage?: Spending;
  /** What really went wrong. */
  cause?: string;
  warning?: string;
}

export type Outcome = 'done' | 'cancelled' | ProxyError;

/** What is known of a request so far. */
export interface Trace extends Pick<LogEntry, 'origin' | 'visitor' | 'usage' | 'warning'> {
  /** Kept only to strike them from the cause. */
  messages?: Message[];
  end(outcome: Outcome): void;
}

const CAUSE_LENGTH = 600;
const ECHO_WORDS = 3;
/** In scripts that are written without spaces, each character counts as a word. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?<!\\(?=[nrt]))(?:(?![${UNSPACED}])[\p{L}\p{N}])+`, 'gu');

export function startTrace({ model, apiKey, log = logToConsole }: Settings): Trace {
  const started = Date.now();
  const trace: Trace = {
    end(outcome) {
      const { origin, visitor, usage, warning, messages = [] } = trace;
      const time = new Date(started).toISOString();
      const common = { time, model, origin, visitor, durationMs: Date.now() - started, usage, warning };
      try {
        if (typeof outcome === 'string') return log({ ...common, outcome });
        const cause = outcome.cause ? redact(describe(outcome.cause), apiKey, messages) : outcome.message;
        log({ ...common, outcome: outcome.code, cause });
      } catch (error) {
        console.error("The proxy's log function threw.", error);
      }
    },
  };
  return trace;
}

function logToConsole(entry: LogEntry): void {
  console.log(JSON.stringify(entry));
}

export function describe(cause: unknown): string {
  if (!(cause instanceof Error)) return String(cause);
  return cause.cause ? `${cause.message} (${describe(cause.cause)})` : cause.message;
}

/** Providers quote the key and the conversation in their errors. */
function redact(cause: string, apiKey: string | undefined, messages: Message[]): string {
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
