import { routeUrl } from '../agent/endpoint.ts';
import { ModelError, type ModelRequest, type Reply } from '../agent/model.ts';
import { suspectAttachment, withNotesFor, withoutNeedlessParts } from '../dialects/attachment-notes.ts';
import { isContextOverflow, isQuotaExhausted } from '../dialects/error-wording.ts';
import { checkWasRead, ContextTooSmall, forOllama, keepingReasoning, roomForReply } from '../dialects/ollama.ts';
import { plainSchema } from '../dialects/plain-schema.ts';
import { translateTools } from '../dialects/translate-tools.ts';
import { withSchemas } from '../dialects/wire-request.ts';
import { AttemptError } from './attempt-error.ts';
import type { Chunk } from './chunks.ts';

const ABOUT_TOOLS = /schema|grammar|tools\W|function.*(name|parameters)|property keys/i;
const ABOUT_ATTACHMENTS = /image|file|content\b.*type|message format/i;

/** Makes a request with the site's headers and credentials. With a body, it is a POST. */
export type Send = (url: string, body?: string) => Promise<Response>;

export interface Adapted {
  request: ModelRequest;
  /** Undoes, in a chunk of the reply, what was done to the request. */
  restore(chunk: Chunk): void;
}

/**
 * What a page does itself when it talks to a model's server with no proxy between. It loads only once a server has
 * refused a request, or has turned out to be Ollama.
 */
export class Workarounds {
  readonly #endpoint: string;
  #isOllama = false;
  #refusesSchemas = false;
  #hasWarned = false;
  /** Stand-ins for requests whose attachments were refused. Another request's attachments may be fine. */
  readonly #withNotes = new WeakMap<ModelRequest, ModelRequest>();

  constructor(endpoint: string) {
    this.#endpoint = endpoint;
  }

  /** The failure that a server's words stand for, where its status does not tell. */
  diagnose(error: AttemptError): AttemptError {
    const { code, message, complaint = '' } = error;
    if (isQuotaExhausted(complaint)) return new AttemptError('budget_exhausted', message);
    // Rate limits on tokens are worded much like overflows.
    return code !== 'rate_limited' && isContextOverflow(complaint)
      ? new AttemptError('context_overflow', message)
      : error;
  }

  /** Whether a refusal shows a way to send the request that has not been tried. */
  learn(original: ModelRequest, { code, complaint = '' }: AttemptError): boolean {
    // llama.cpp refuses some requests with a 500.
    if (code !== 'bad_request' && !(code === 'unavailable' && /not supported|schema/.test(complaint))) return false;
    const request = this.#withNotes.get(original) ?? original;
    if (request.tools && !this.#refusesSchemas && ABOUT_TOOLS.test(complaint)) return (this.#refusesSchemas = true);
    const kind = ABOUT_ATTACHMENTS.test(complaint) && suspectAttachment(request);
    if (!kind) return false;
    const noted = withNotesFor(kind, request);
    this.#withNotes.set(original, { ...noted, messages: noted.messages.map(withoutNeedlessParts) } as ModelRequest);
    return true;
  }

  async adapt(original: ModelRequest, send: Send): Promise<Adapted> {
    const noted = this.#withNotes.get(original) ?? original;
    if (!this.#isOllama && !this.#refusesSchemas) return { request: noted, restore() {} };
    const { request, restore } = translateTools(noted);
    return {
      request: this.#isOllama ? await this.#fitted(request, send) : withSchemas(request, plainSchema),
      restore: ({ choices }) => {
        for (const choice of choices ?? []) {
          const delta = choice.delta ?? choice.message;
          if (delta?.tool_calls) delta.tool_calls = delta.tool_calls.map(restore);
          if (this.#isOllama) choice.delta &&= keepingReasoning(choice.delta);
        }
      },
    };
  }

  /** Throws if Ollama answered without reading the whole request. Its first reply is what shows that it is Ollama. */
  async checkOllama(request: ModelRequest, { usage }: Reply, send: Send): Promise<void> {
    if (!this.#isOllama) {
      this.#isOllama = true;
      await this.adapt(request, send);
    }
    await this.#explaining(() => checkWasRead(request, usage?.inputTokens));
  }

  async #fitted(original: ModelRequest, send: Send): Promise<ModelRequest> {
    const request = forOllama(original);
    const ask = (path: string, body?: string): Promise<Response> => send(routeUrl(this.#endpoint, `../${path}`), body);
    const room = await this.#explaining(() => roomForReply(request, ask));
    return room ? { ...request, max_tokens: Math.min(room, Number(request.max_tokens ?? room)) } : request;
  }

  /** The loop answers an overflow by shortening the thread, so the console is where the developer learns the cause. */
  async #explaining<Result>(check: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await check();
    } catch (error) {
      if (!(error instanceof ContextTooSmall)) throw error;
      if (!this.#hasWarned) console.warn(`[agent-chat] ${error.message}`);
      this.#hasWarned = true;
      throw new ModelError('context_overflow', error.message);
    }
  }
}
