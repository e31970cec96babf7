import { core } from 'zod';
import { boundedParser } from '../limits/bounded-json.ts';
import type { Limits } from '../limits/limits.ts';
import { callsOf, chatRequest, demandsCall, isNamed, type ChatRequest } from '../protocol/chat-request.ts';
import { isObject } from '../protocol/is-object.ts';
import { ProxyError } from '../protocol/proxy-error.ts';

export async function readRequest(request: Request, limits: Limits): Promise<ChatRequest> {
  if (!/^application\/json\b/i.test(request.headers.get('content-type') ?? '')) {
    throw new ProxyError('bad_request', 'Send the request as application/json.', { status: 415 });
  }
  const body = boundedParser(limits)(await readText(request, limits.bodyBytes));
  if (body === undefined) throw new ProxyError('bad_request', 'The request is not valid JSON.');
  for (const list of ['messages', 'tools'] as const) {
    if (isObject(body) && Array.isArray(body[list]) && body[list].length > limits[list]) {
      throw new ProxyError('too_large', `A request may hold ${limits[list]} ${list} at most.`);
    }
  }
  const { data, error } = chatRequest.safeParse(body);
  if (error) {
    const { path, message } = error.issues[0]!;
    throw new ProxyError('bad_request', `${core.toDotPath(path) || 'The request'}: ${message}.`);
  }
  const { messages, tools, tool_choice: choice } = data;
  if (messages.flatMap(callsOf).length > messages.length) {
    throw new ProxyError('bad_request', 'messages: Expected a result for every call.');
  }
  const choices = typeof choice === 'object' ? tools.filter(isNamed(choice.function.name)) : tools;
  if (demandsCall(data) && !choices.length) {
    throw new ProxyError('bad_request', 'tool_choice: Expected a tool that the request offers.');
  }
  return { messages, tools, tool_choice: tools.length ? choice : undefined };
}

async function readText({ body, headers }: Request, limit: number): Promise<string> {
  const refuseOver = (bytes: number): void => {
    if (bytes > limit) throw new ProxyError('too_large', `The request is over the limit of ${limit} bytes.`);
  };
  refuseOver(Number(headers.get('content-length')));
  const decoder = new TextDecoder();
  let text = '';
  let bytes = 0;
  // Cancelling would drop the connection before the refusal could be sent.
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    refuseOver((bytes += chunk.length));
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}
