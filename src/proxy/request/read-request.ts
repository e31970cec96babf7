import { core } from 'zod';
import { unlessAborted } from '../../common/abort.ts';
import type { BodyLease } from '../limits/body-pool.ts';
import { boundedParser } from '../limits/bounded-json.ts';
import type { Limits } from '../limits/limits.ts';
import { callsOf, canMeetChoice, chatRequest, type ChatRequest } from '../protocol/chat-request.ts';
import { isObject } from '../../common/is-object.ts';
import { ProxyError } from '../protocol/proxy-error.ts';

interface Bounds {
  limits: Limits;
  lease: BodyLease;
  signal: AbortSignal;
}

export async function readRequest(request: Request, bounds: Bounds): Promise<ChatRequest> {
  const { limits } = bounds;
  const body = boundedParser(limits)(await readText(request, bounds));
  if (body === undefined) throw new ProxyError('bad_request', 'The request is not valid JSON.');
  for (const list of ['messages', 'tools'] as const) {
    if (isObject(body) && Array.isArray(body[list]) && body[list].length > limits[list]) {
      throw new ProxyError('too_large', `A request may hold ${limits[list]} ${list} at most.`, { limit: list });
    }
  }
  const { data, error } = chatRequest.safeParse(body);
  if (error) {
    const { path, message } = error.issues[0]!;
    throw new ProxyError('bad_request', `${core.toDotPath(path) || 'The request'}: ${message}.`);
  }
  const { messages, tools, tool_choice: choice, temperature } = data;
  if (messages.flatMap(callsOf).length > messages.length) {
    throw new ProxyError('bad_request', 'messages: Expected a result for every call.');
  }
  if (!canMeetChoice(data)) {
    throw new ProxyError('bad_request', 'tool_choice: Expected a tool that the request offers.');
  }
  return { messages, tools, tool_choice: tools.length ? choice : undefined, temperature: temperature ?? undefined };
}

async function readText({ body, headers }: Request, { limits, lease, signal }: Bounds): Promise<string> {
  const refuseOver = (bytes: number): void => {
    if (bytes <= limits.bodyBytes) return;
    throw new ProxyError('too_large', `The request is over the limit of ${limits.bodyBytes} bytes.`, {
      limit: 'bodyBytes',
    });
  };
  refuseOver(Number(headers.get('content-length')));
  if (!body) return '';
  // The body is never cancelled, because that would drop the connection before a refusal could be sent.
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let text = '';
  let bytes = 0;
  let refusal: ProxyError | undefined;
  for (let chunk; (chunk = (await unlessAborted(reader.read(), signal)).value);) {
    refuseOver((bytes += chunk.length));
    // With no room, the rest is read and dropped: a browser that is still sending would not see the refusal.
    refusal ??= lease.grow(chunk.length);
    text = refusal ? '' : text + decoder.decode(chunk, { stream: true });
  }
  if (refusal) throw refusal;
  return text + decoder.decode();
}
