import { demandsCall, isNamed, type ChatRequest } from '../protocol/chat-request.ts';
import { ACCEPTED, type Chunk, type Emit } from '../protocol/chunk.ts';
import { ProxyError } from '../protocol/proxy-error.ts';
import { quirkNamedIn, type Quirks } from '../settings/providers.ts';
import { withFewerAttachments } from '../../dialects/attachment-notes.ts';
import { UpstreamError } from './shared/upstream-error.ts';
import type { Send } from './shared/upstream.ts';

const FORCING_ATTEMPTS = 3;

/**
 * Sends a request, and again in another form if the upstream's refusal names a known quirk or may be about an
 * attachment. A quirk is not remembered for later requests: refusals quote the request, so a visitor could fake one
 * and change how everyone's requests are sent.
 */
export async function negotiate(
  send: Send,
  request: ChatRequest,
  quirks: Quirks,
  emit: Emit,
  warn: (warning: string) => void,
): Promise<void> {
  let accepted = false;
  const pass: Emit = (chunk) => {
    accepted = true;
    return emit(chunk);
  };
  try {
    await (quirks.cannotForce && demandsCall(request)
      ? insist(send, request, quirks, pass)
      : send(request, quirks, pass));
  } catch (error) {
    if (accepted || !(error instanceof UpstreamError) || error.code !== 'bad_request') throw error;
    const quirk = quirkNamedIn(error.complaint, quirks);
    if (quirk) return negotiate(send, request, { ...quirks, [quirk]: true }, emit, warn);
    const plainer = withFewerAttachments(request);
    if (!plainer) throw error;
    warn('The provider refused the request, so it was sent again with notes in place of attachments.');
    await negotiate(send, plainer, quirks, emit, warn);
  }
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
    await send({ messages, tools, tool_choice: 'auto' }, quirks, async (chunk) => {
      if (!held || chunk === ACCEPTED) return emit(chunk);
      held.push(chunk);
      // Asking again would not get past a filter or the output cap.
      if (chunk.delta?.tool_calls?.length || ['length', 'content_filter'].includes(chunk.finishReason ?? '')) {
        for (const earlier of held) await emit(earlier);
        held = undefined;
      }
    });
    if (!held) return;
  }
  throw new ProxyError('bad_request', `The model did not make the required call in ${FORCING_ATTEMPTS} attempts.`);
}
