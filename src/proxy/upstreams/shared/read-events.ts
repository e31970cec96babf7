import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { parseExactly } from '../../protocol/long-numbers.ts';
import { readText } from '../../protocol/text-body.ts';
import { UpstreamError } from './upstream-error.ts';

/** Stands for `[DONE]`, the only sign of a whole reply that some servers give. */
export const DONE = Symbol('done');

/** Some servers send a call's arguments as an object, not as text. */
const ARGUMENTS_OBJECT = /"(arguments|input)"\s*:\s*\{\s*"/;

/**
 * Passes on the data of each event in a response, and throws at an error event. The SDKs' own streams would hide
 * `[DONE]`, round long numbers, and fail at an unknown event that is not JSON.
 */
export async function readEvents<Event>(
  response: Response,
  onEvent: (event: Event | typeof DONE) => Promise<void> | void,
): Promise<void> {
  const due: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => due.push(message) });
  // Some servers answer with one JSON body, and content types are often wrong, so the first character decides.
  let opening: string | undefined;
  let json = '';
  async function take(piece: string): Promise<void> {
    // This also drops a byte-order mark.
    const text = opening ? piece : piece.trimStart();
    opening ??= text[0];
    if (opening === '<') throw new UpstreamError('The base URL answered with a web page.', 404);
    if (opening === '{') json += text;
    else parser.feed(text);
    for (const message of due.splice(0)) {
      const event = message.data.startsWith('[DONE]') ? DONE : dataOf(message);
      const backlog = event && onEvent(event as Event | typeof DONE);
      if (backlog) await backlog;
    }
  }

  await readText(response.body!, take);
  // The last event may lack its blank line.
  if (!json) return take('\n\n');
  await onEvent(dataOf({ data: json }) as Event);
  await onEvent(DONE);
}

function dataOf({ event = 'message', data }: EventSourceMessage): unknown {
  const isJson = data.trimStart().startsWith('{');
  if (event === 'error') throw new UpstreamError(isJson ? JSON.parse(data) : data);
  if (!data.trim() || event === 'ping' || (!isJson && event !== 'message')) return undefined;
  const payload = (ARGUMENTS_OBJECT.test(data) ? parseExactly(data) : JSON.parse(data)) as { error?: unknown } | null;
  if (payload?.error) throw new UpstreamError(payload.error);
  return payload;
}
