import type { Limits } from '../limits/limits.ts';
import type { Chunk, Emit } from '../protocol/chunk.ts';
import { ProxyError } from '../protocol/proxy-error.ts';
import type { Upstream } from './shared/upstream.ts';

/** How long a reply that has ended is given to report its usage and close. */
const CLOSING_SECONDS = 5;

/**
 * What the model was last seen to do. Once it is `writing` text or arguments, tokens follow each other closely. Before
 * that and between a reply's parts it may be `thinking`, which some providers do in silence for minutes.
 */
type Activity = 'thinking' | 'writing' | 'finished';

/** Ends a request whose provider has fallen silent for longer than its last activity explains. */
export function watchForStalls(upstream: Upstream, { stallSeconds, thinkingSeconds }: Limits): Upstream {
  const patience = { thinking: thinkingSeconds, writing: stallSeconds, finished: CLOSING_SECONDS };

  return async (request, quirks, emit, signal) => {
    const stopper = new AbortController();
    const stop = (): void => stopper.abort(signal.reason);
    let activity = 'thinking' as Activity;
    let silentSeconds = 0;
    let awaitsReader = false;

    // One slow interval costs far less than a timer that is set again for each token.
    const clock = setInterval(() => {
      if (!awaitsReader && ++silentSeconds > patience[activity]) stopper.abort(stalled(activity, patience[activity]));
    }, 1000);

    const watched: Emit = (chunk) => {
      const next = activityIn(chunk, activity);
      if (next) silentSeconds = 0;
      activity = next ?? activity;
      const backlog = chunk.boundary ? undefined : emit(chunk);
      if (!backlog) return;
      awaitsReader = true;
      return backlog.then(() => void (awaitsReader = false));
    };

    signal.addEventListener('abort', stop);
    try {
      signal.throwIfAborted();
      await upstream(request, quirks, watched, stopper.signal);
    } catch (error) {
      // A whole reply is not spoilt by a connection that stays open after it.
      const isLingering = activity === 'finished' && stopper.signal.aborted && !signal.aborted;
      if (isLingering) return;
      // A provider that sent an error may have left its connection open.
      stopper.abort();
      throw error;
    } finally {
      clearInterval(clock);
      signal.removeEventListener('abort', stop);
    }
  };
}

/** Nothing for a chunk that shows no progress, such as the empty ones that some gateways send to keep a line open. */
function activityIn({ delta = {}, finishReason, boundary }: Chunk, current: Activity): Activity | undefined {
  const { content, refusal, tool_calls, reasoning, reasoning_content, reasoning_details } = delta;
  if (finishReason || boundary === 'reply') return 'finished';
  if (refusal || tool_calls?.length) return 'writing';
  // Some models write blank lines before they reason, so white space alone does not start the writing.
  if (content && typeof content === 'string') return content.trim() ? 'writing' : current;
  // Content that is not a string is Mistral's reasoning.
  return boundary || content || reasoning || reasoning_content || reasoning_details?.length ? 'thinking' : undefined;
}

function stalled(activity: Activity, seconds: number): ProxyError {
  const when = activity === 'writing' ? ' in the middle of its reply' : '';
  return new ProxyError('stalled', `The model sent nothing for ${seconds} seconds${when}.`);
}
