import { pause, unlessAborted } from '../common/abort.ts';
import { ignore } from '../common/ignore.ts';
import type { SiteHeaders } from '../agent/api.ts';
import { routeUrl } from '../agent/endpoint.ts';
import { ModelError, type Model, type ModelRequest, type Reply, type RespondOptions } from '../agent/model.ts';
import { readChunks } from './chunks.ts';
import { AttemptError, refusal } from './attempt-error.ts';
import { ReplyBuilder } from './reply.ts';
import type { Send, Workarounds } from './workarounds.ts';

export interface ClientOptions {
  endpoint: string;
  headers?: SiteHeaders;
  credentials?: RequestCredentials;
}

export interface Patience {
  /** The first wait before a retry. Each later one is twice as long. */
  backoffMs: number;
  /** How long the server may send nothing at all. A heartbeat counts as something. */
  silenceMs: number;
  /** The same, once the reply has begun, when a pause is no longer for reasoning. */
  stallMs: number;
}

/** What has been learnt of each endpoint's server, which outlasts any one client. */
const workaroundsByEndpoint = new Map<string, Workarounds>();

const MAX_RETRIES = 3;
const MAX_RETRY_AFTER_MS = 60_000;

/** A model behind a Chat Completions endpoint. */
export function createClient(
  { endpoint, headers, credentials }: ClientOptions,
  // Reasoning models can think for minutes without a byte. Our proxy reports a stall itself, a little before `stallMs`.
  { backoffMs = 500, silenceMs = 300_000, stallMs = 75_000 }: Partial<Patience> = {},
): Model {
  const url = routeUrl(endpoint, 'chat/completions');

  async function attempt(request: ModelRequest, options: RespondOptions, builder: ReplyBuilder): Promise<Reply> {
    const { signal, onProgress } = options;
    const controller = new AbortController();
    const stop = (): void => controller.abort(signal.reason);
    const giveUp = (): void => controller.abort(new ModelError('stalled', 'The model stopped responding.'));
    let timer: ReturnType<typeof setTimeout> | undefined;
    const keepWaiting = (): void => {
      clearTimeout(timer);
      const { text, calls } = builder.reply;
      timer = setTimeout(giveUp, text || calls.length ? Math.min(stallMs, silenceMs) : silenceMs);
    };
    const send: Send = async (address, body) =>
      fetch(address, {
        method: body ? 'POST' : 'GET',
        headers: await unlessAborted(gatherHeaders(headers, options.headers), controller.signal),
        body,
        credentials,
        // A redirect would carry the conversation, and the site's headers, to an address that the site never named.
        redirect: 'error',
        signal: controller.signal,
      }).catch(() => {
        throw new AttemptError('network', `Could not reach ${url}.`);
      });
    signal.throwIfAborted();
    signal.addEventListener('abort', stop);
    keepWaiting();
    try {
      const adapted = await workaroundsByEndpoint.get(endpoint)?.adapt(request, send);
      const body = { ...(adapted?.request ?? request), stream: true, stream_options: { include_usage: true } };
      const response = await send(url, JSON.stringify(body, wellFormed));
      let isOllama = false;
      if (!response.ok) throw await refusal(response);
      await readChunks(response, keepWaiting, (chunk) => {
        controller.signal.throwIfAborted();
        isOllama ||= chunk.system_fingerprint === 'fp_ollama';
        adapted?.restore(chunk);
        builder.add(chunk);
        if (builder.started) onProgress(builder.reply);
      });
      if (isOllama) await (await loadWorkarounds(endpoint)).checkOllama(request, builder.reply, send);
      signal.throwIfAborted();
      return builder.finish(Number(request.max_completion_tokens ?? request.max_tokens));
    } catch (error) {
      controller.signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
      controller.abort();
    }
  }

  return {
    async respond(request, options) {
      let mayRenewHeaders = typeof headers === 'function';
      for (let retries = 0; ;) {
        const builder = new ReplyBuilder();
        try {
          return await attempt(request, options, builder);
        } catch (thrown) {
          if (!(thrown instanceof AttemptError)) throw thrown;
          const workarounds = thrown.complaint ? await loadWorkarounds(endpoint).catch(ignore) : undefined;
          const error = workarounds?.diagnose(thrown) ?? thrown;
          // Once there is output, the visitor has seen it and a read may have started.
          if (builder.started) throw error;
          if (error.code === 'unauthorized' && mayRenewHeaders) {
            mayRenewHeaders = false;
            continue;
          }
          if (workarounds?.learn(request, error)) continue;
          const delayMs = Math.max(error.retryAfterMs, backoffMs * 2 ** retries * (1 - Math.random() / 4));
          if (!error.transient || retries++ === MAX_RETRIES || delayMs > MAX_RETRY_AFTER_MS) throw error;
          options.onRetry?.(delayMs);
          await pause(delayMs, options.signal);
          options.signal.throwIfAborted();
        }
      }
    },
  };
}

async function loadWorkarounds(endpoint: string): Promise<Workarounds> {
  const { Workarounds } = await import('./workarounds.ts');
  if (!workaroundsByEndpoint.has(endpoint)) workaroundsByEndpoint.set(endpoint, new Workarounds(endpoint));
  return workaroundsByEndpoint.get(endpoint)!;
}

async function gatherHeaders(site: SiteHeaders | undefined, own: Record<string, string> = {}): Promise<Headers> {
  try {
    const headers = new Headers(typeof site === 'function' ? await site() : site);
    // A site that traces its pages keeps its own `traceparent`.
    for (const [name, value] of Object.entries(own)) if (!headers.has(name)) headers.set(name, value);
    headers.set('content-type', 'application/json');
    return headers;
  } catch (cause) {
    // The cause may quote a token, so it stays out of the message, which is stored and shown.
    throw Object.assign(new ModelError('unauthorized', '`headers` threw, or gave an invalid header.'), { cause });
  }
}

/** Providers refuse half a surrogate pair, which any `slice` in a tool can leave behind. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.toWellFormed() : value;
}
