import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { pause } from '../common/abort.ts';
import { describe, AttemptError } from './attempt-error.ts';

const PAUSE_MS = 16;
/** Short replies, calls and backlogs are read at full speed. */
const UNPACED_READS = 20;
const BACKLOG_LENGTH = 16_000;
/** One read can hold megabytes. The page gets a turn after this many characters, a thousand events or so. */
const SLICE_LENGTH = 256_000;

/** Chat Completions as servers really send it, where any field may be missing or null. */
export interface Chunk {
  choices?: { index?: number; delta?: Delta; message?: Delta; finish_reason?: string | null }[] | null;
  usage?: { prompt_tokens?: number; completion_tokens?: number; total_tokens?: number } | null;
  error?: unknown;
  system_fingerprint?: string | null;
}

export interface Delta {
  content?: Content;
  refusal?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  reasoning_details?: ReasoningDetail[] | null;
  tool_calls?: CallDelta[] | null;
}

export type Content = string | { text?: string; thinking?: Content }[] | null;

export interface ReasoningDetail {
  type?: string;
  index?: number;
  [field: string]: unknown;
}

export interface CallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: string | object | null } | null;
  extra_content?: unknown;
}

/** Passes on a response's chunks, and throws unless the server said that they are all there are. */
export async function readChunks(
  response: Response,
  onBytes: () => void,
  onChunk: (chunk: Chunk) => void,
): Promise<void> {
  // Some servers give only a `finish_reason`, and some only `[DONE]`.
  let ended = false;
  let done = false;
  let parse: (text: string) => unknown = JSON.parse;

  function accept({ event, data }: EventSourceMessage): void {
    done ||= data.startsWith('[DONE]');
    if (done || !data.trim()) return;
    // An event of a kind that we do not know may hold anything.
    if (event && event !== 'error' && event !== 'message' && !data.includes('"choices"')) return;
    const chunk = parseChunk(data, parse);
    const reason = chunk.choices?.[0]?.finish_reason;
    if (chunk.error || event === 'error' || reason === 'error') throw describe(chunk, data);
    ended ||= !!reason;
    onChunk(chunk);
  }

  const parser = createParser({ onEvent: accept });
  let sinceRest = 0;

  async function feed(text: string): Promise<void> {
    for (let start = 0; start < text.length; start += SLICE_LENGTH) {
      if (sinceRest >= SLICE_LENGTH) {
        sinceRest = 0;
        await rest(0);
      }
      const slice = text.slice(start, start + SLICE_LENGTH);
      sinceRest += slice.length;
      parser.feed(slice);
    }
  }

  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  // The first character tells a stream from a plain body better than the content type, which is often wrong.
  let first: string | undefined;
  let json = '';
  let tail = '';
  for (let reads = 1; !done; reads++) {
    // A lost connection is just an end. After the `finish_reason`, it costs only the usage figures.
    const read = await reader?.read().catch(() => {});
    if (!read?.value) break;
    const text = decoder.decode(read.value, { stream: true });
    first ??= text.trimStart()[0];
    if (first === '<') throw new AttemptError('misconfigured', 'The endpoint answered with a web page, not a model.');
    // Some servers send a call's arguments as an object, whose long numbers must not be rounded.
    if (/"arguments"\s*:\s*\{/.test(tail + text)) parse = (await import('../common/exact-json.ts')).parseExactJson;
    tail = (tail + text).slice(-20);
    if (first === '{') json += text;
    else await feed(text);
    onBytes();
    // Waking for every token costs a page more than all the parsing.
    const trickling = reads > UNPACED_READS && text.length < BACKLOG_LENGTH && !text.includes('"tool_calls":[');
    if (trickling && !ended && !done) await rest(PAUSE_MS);
  }
  if (json) return accept({ data: json });
  // The last event may lack its blank line.
  parser.feed('\n\n');
  if (!ended && !done) throw brokeOff();
}

/** Only a visible page needs a rest, and a hidden page's timers are too slow to rest with. */
async function rest(ms: number): Promise<void> {
  if (globalThis.document?.hidden === false) await pause(ms);
}

function parseChunk(data: string, parse: (text: string) => unknown): Chunk {
  try {
    return Object(parse(data)) as Chunk;
  } catch {
    throw brokeOff();
  }
}

function brokeOff(): AttemptError {
  if (globalThis.navigator?.onLine === false) return new AttemptError('network', 'The connection was lost.');
  return new AttemptError('incomplete', 'The reply broke off before its end.');
}
