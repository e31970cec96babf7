import { suspectAttachment, withNotesFor } from '../../dialects/attachment-notes.ts';
import { plainSchema } from '../../dialects/plain-schema.ts';
import { translateTools } from '../../dialects/translate-tools.ts';
import { withSchemas } from '../../dialects/wire-request.ts';
import { endingOf } from '../../policy/wire.ts';
import { demandsCall, isNamed, type ChatRequest } from '../protocol/chat-request.ts';
import { ACCEPTED, type Chunk, type Emit } from '../protocol/chunk.ts';
import { ProxyError } from '../protocol/proxy-error.ts';
import { quirkNamedIn, type Quirks } from '../settings/providers.ts';
import { UpstreamError } from './shared/upstream-error.ts';
import type { Send } from './shared/upstream.ts';
import { smallerCap } from './smaller-cap.ts';

const FORCING_ATTEMPTS = 3;

/**
 * Sends a request, and again in another form if the upstream's refusal names a known quirk, the output cap, or
 * may be about an attachment. A quirk is not remembered for later requests: refusals quote the request, so a visitor
 * could fake one and change how everyone's requests are sent.
 */
export async function negotiate(
  send: Send,
  request: ChatRequest,
  quirks: Quirks,
  emit: Emit,
  warn: (warning: string) => void,
): Promise<void> {
  let hasAnswered = false;
  const pass: Emit = (chunk) => {
    // Some providers accept a request, and then refuse it in the stream's first event.
    hasAnswered ||= chunk !== ACCEPTED;
    return emit(chunk);
  };
  try {
    await (quirks.cannotForce && demandsCall(request)
      ? insist(translating(send), request, quirks, pass)
      : translating(send)(request, quirks, pass));
  } catch (error) {
    if (hasAnswered || !(error instanceof UpstreamError)) throw error;
    const outputCap = smallerCap(error.complaint, quirks.outputCap);
    if (outputCap) {
      warn(`The provider refused the output cap, so the request was sent again with ${outputCap}. Lower outputTokens.`);
      return negotiate(send, request, { ...quirks, outputCap }, emit, warn);
    }
    if (error.code !== 'bad_request') throw error;
    const quirk = quirkNamedIn(error.complaint, quirks);
    if (quirk) return negotiate(send, request, { ...quirks, [quirk]: true }, emit, warn);
    const kind = suspectAttachment(request);
    if (!kind) throw error;
    warn('The provider refused the request, so it was sent again with notes in place of attachments.');
    await negotiate(send, withNotesFor(kind, request), quirks, emit, warn);
  }
}

/** Sends tools in a form that the provider takes, and gives calls back in the site's own terms. */
function translating(send: Send): Send {
  return (original, quirks, emit) => {
    const { request, restore } = translateTools(original);
    if (quirks.refusesTemperature) request.temperature = undefined;
    return send(quirks.needsPlainSchemas ? withSchemas(request, plainSchema) : request, quirks, (chunk) => {
      const calls = chunk.delta?.tool_calls;
      return emit(calls ? { ...chunk, delta: { ...chunk.delta, tool_calls: calls.map(restore) } } : chunk);
    });
  };
}

/** Gets a call from a model that cannot be forced: asks in words, and holds each reply back until it makes one. */
async function insist(send: Send, request: ChatRequest, quirks: Quirks, emit: Emit): Promise<void> {
  const name = typeof request.tool_choice === 'object' ? request.tool_choice.function.name : undefined;
  const tools = name ? request.tools.filter(isNamed(name)) : request.tools;
  const demand = `Reply by calling ${name ? `the tool ${name}` : 'one of your tools'}.`;

  for (let attempt = 1; attempt <= FORCING_ATTEMPTS; attempt++) {
    const text = attempt === 1 ? demand : `${demand} A reply without that call will be discarded.`;
    const messages = request.messages.concat({ role: 'user', content: [{ type: 'text', text }] });
    let held: Chunk[] | undefined = [];
    await send({ ...request, messages, tools, tool_choice: 'auto' }, quirks, async (chunk) => {
      if (!held || chunk === ACCEPTED) return emit(chunk);
      held.push(chunk);
      // Asking again would not get past a filter or the output cap.
      if (chunk.delta?.tool_calls?.length || endingOf(chunk.finishReason || 'stop') !== 'stop') {
        for (const earlier of held) await emit(earlier);
        held = undefined;
      }
    });
    if (!held) return;
  }
  throw new ProxyError('bad_request', `The model did not make the required call in ${FORCING_ATTEMPTS} attempts.`);
}
