import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import type { Engine } from './engine.ts';
import { requestSchema } from './request.ts';
import { respond, type Turn } from './respond.ts';
import { streamTurn } from './stream.ts';
import { describeFailure, errorBody, finishReason, newId, toolCalls, usageOf } from './wire.ts';

/** Some thirty times what the context holds. */
const MAX_BODY_BYTES = 1_000_000;
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** Serves `engine` as Chat Completions under /v1, one request at a time in order of arrival. */
export function createApp(engine: Engine, model: string): Hono {
  const enqueue = createQueue();
  const app = new Hono();
  app.use(refuseBrowsers);
  app.use(
    bodyLimit({
      maxSize: MAX_BODY_BYTES,
      onError: (c) => c.json(errorBody(413, 'The request is larger than 1 MB.'), 413),
    }),
  );

  app.get('/v1/models', (c) => c.json({ object: 'list', data: [{ id: model, object: 'model' }] }));

  app.post('/v1/chat/completions', async (c) => {
    const { data: request, error } = requestSchema.safeParse(await c.req.json().catch(() => undefined));
    if (error) return c.json(errorBody(400, z.prettifyError(error)), 400);

    const { signal } = c.req.raw;
    const answer = (onText?: (text: string) => void): Promise<Turn> =>
      enqueue(() => respond(engine, request, { signal, onText }));
    const head = { id: newId('chatcmpl-'), created: Math.floor(Date.now() / 1000), model };
    if (request.stream) {
      return streamTurn({ head, includeUsage: !!request.stream_options?.include_usage, answer });
    }
    const turn = await answer();
    const message = { role: 'assistant', content: turn.text || null, tool_calls: toolCalls(turn) };
    return c.json({
      ...head,
      object: 'chat.completion',
      choices: [{ index: 0, message, finish_reason: finishReason(turn) }],
      usage: usageOf(turn),
    });
  });

  app.notFound((c) => c.json(errorBody(404, 'Use POST /v1/chat/completions.'), 404));
  app.onError((error, c) => {
    const { status, body } = describeFailure(error);
    return c.json(body, status);
  });
  return app;
}

/** Any site that the developer visits can send requests to loopback, or rebind its name to it. */
const refuseBrowsers: MiddlewareHandler = async (c, next) => {
  if (LOOPBACK_HOST.test(c.req.header('host') ?? '') && !c.req.header('origin')) return next();
  const message = 'This server answers programs on this machine. A page reaches it through a proxy.';
  return c.json(errorBody(403, message), 403);
};

function createQueue(): <T>(job: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}
