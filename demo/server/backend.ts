import type { ModelRequest } from 'agent-chat-element';
import type { HistoryHandler } from 'agent-chat-element/history-server';
import { createProxy, optionsFromEnv, type ProxyHandler } from 'agent-chat-element/proxy';
import { scriptedModel } from 'agent-chat-element/testing';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { streamSSE } from 'hono/streaming';
import { HISTORY_PATH } from '../account.ts';
import { MODEL_INFO_PATH, OTHER_MODELS, type ModelInfo } from '../model-info.ts';
import type { launchModel } from '../model/launch.ts';
import { describeStatus, type ModelStatus } from '../model/status.ts';
import { tourReply } from '../tour.ts';
import { helpDeskApi } from './help-desk-api.ts';

export interface BackendOptions {
  env: NodeJS.ProcessEnv;
  /** Starts the small model, when `env` names no provider. */
  launch: typeof launchModel;
  onStatus?(status: ModelStatus): void;
  signal?: AbortSignal;
  history?: HistoryHandler;
}

export interface Backend {
  fetch(request: Request): Response | Promise<Response>;
  /** Resolves once the model is ready or has failed. */
  settled: Promise<ModelInfo>;
}

const LOOPBACK = ['localhost:*', '127.0.0.1:*'];
const LOOPBACK_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1)(:\d+)?$/;
const KEEP_ALIVE_MS = 5000;
/** Slow enough to follow. */
const TOUR_WORD_MS = 40;
/** The demo has one visitor, and its small model may work through a queue in silence. */
const LIMITS = { visitorTokensPerDay: 10_000_000, thinkingSeconds: 600 };

/** The proxy, in front of the configured provider or the small model. It answers before the model is ready. */
export function createBackend({ env, launch, onStatus, signal, history }: BackendOptions): Backend {
  let local = false;
  let info: ModelInfo = { state: 'starting', local, text: 'Starting' };
  let proxy: ProxyHandler;

  function report(status: ModelStatus): void {
    onStatus?.(status);
    if (status.state === 'ready') return;
    const progress = 'done' in status && status.total ? status.done / status.total : undefined;
    info = { state: status.state === 'failed' ? 'failed' : 'starting', local, text: describeStatus(status), progress };
  }

  async function connect(): Promise<ModelInfo> {
    try {
      const configured = optionsFromEnv(env);
      if (!configured && env.AGENT_CHAT_API_KEY?.trim()) {
        throw new Error('AGENT_CHAT_API_KEY is set, so set AGENT_CHAT_PROVIDER and AGENT_CHAT_MODEL too.');
      }
      local = !configured;
      const options = configured ?? { provider: 'compatible', ...(await launch({ onStatus: report, signal })) };
      proxy = createProxy({
        ...options,
        origins: options.origins ?? LOOPBACK,
        sharedLimits: true,
        limits: LIMITS,
        log() {},
      });
      info = { state: 'ready', local, text: options.model };
    } catch (error) {
      info = { state: 'failed', local, text: (error as Error).message };
    }
    return info;
  }

  async function forward(request: Request): Promise<Response> {
    if (info.state === 'ready') return proxy(request);
    return Response.json(
      { error: { code: 'misconfigured', message: `${info.text} ${OTHER_MODELS}` } },
      { status: 424 },
    );
  }

  const settled = connect();
  const app = new Hono()
    .get(MODEL_INFO_PATH, (c) => c.json(info))
    .all(HISTORY_PATH, (c) => history?.(c.req.raw) ?? c.notFound())
    .route('/api/desks', helpDeskApi())
    // For the Embed snippet, pasted into another page on this machine.
    .use('/api/agent/*', cors({ origin: (origin) => (LOOPBACK_ORIGIN.test(origin) ? origin : null) }))
    // The endpoint has no policy of its own, so the page's allowlist rules.
    .get('/api/agent/policy', (c) => c.body(null, 204))
    .post('/api/agent/chat/completions', async (c) => {
      const body = (await c.req.raw
        .clone()
        .json()
        .catch(() => null)) as ModelRequest | null;
      const scripted = Array.isArray(body?.messages) && tourReply(body);
      if (scripted) return scriptedModel([{ ...scripted, delayMs: TOUR_WORD_MS }]).fetch(c.req.raw);
      if (info.state !== 'starting') return forward(c.req.raw);
      return streamSSE(c, async (stream) => {
        // Comments keep the request alive through a download of many minutes.
        const keepAlive = (): void => void stream.write(': waiting for the model\n\n');
        const timer = setInterval(keepAlive, KEEP_ALIVE_MS);
        keepAlive();
        await settled;
        clearInterval(timer);
        if (stream.aborted) return;
        const response = await forward(c.req.raw);
        // The status has been sent, so a refusal has to go as an event.
        await (response.ok ? stream.pipe(response.body!) : stream.writeSSE({ data: await response.text() }));
      });
    });
  return { fetch: (request) => app.fetch(request), settled };
}
