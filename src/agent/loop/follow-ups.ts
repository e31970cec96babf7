import { clip } from '../../common/clip.ts';
import { messageOf } from '../../common/error-message.ts';
import { ActiveRun } from '../active-run.ts';
import type { Journal } from '../journal/journal.ts';
import type { Services } from '../services.ts';

const MAX_FOLLOW_UPS = 4;
const MAX_LENGTH = 120;
const QUOTED_LENGTH = 1500;
const TIMEOUT_MS = 30_000;

/** Stores what the visitor might say after the reply that has just ended. The reply never waits for this. */
export async function suggestFollowUps(services: Services, journal: Journal): Promise<void> {
  const { followUps } = services.options();
  const { head: after } = journal.thread;
  const message = journal.path.findLast((entry) => entry.type === 'user')?.text ?? '';
  const reply = journal.run?.steps.at(-1)?.turn.text ?? '';
  try {
    const given = typeof followUps === 'function' ? await followUps({ message, reply }) : followUps;
    const list =
      typeof given !== 'string'
        ? given
        : /^\s*model\s*$/i.test(given)
          ? await askModel(services, journal, message, reply)
          : given.split('|');
    const texts = [...new Set(list?.map((text) => text.trim()))]
      .filter((text) => text && text !== message)
      .slice(0, MAX_FOLLOW_UPS);
    await journal.update(() =>
      after !== null && journal.thread.head === after ? { thread: { followUps: { after, texts } } } : undefined,
    );
  } catch (error) {
    services.warn(`There are no follow-ups: ${messageOf(error)}`);
  }
}

async function askModel(services: Services, journal: Journal, message: string, reply: string): Promise<string[]> {
  const content =
    `Visitor: ${clip(message, QUOTED_LENGTH)}\nAssistant: ${clip(reply, QUOTED_LENGTH)}\n\n` +
    'Write three short things that the visitor might say next, in their language and their voice, one on each line. Write nothing else.';
  const options = { signal: AbortSignal.timeout(TIMEOUT_MS), onProgress() {} };
  const { text } = await new ActiveRun(services, journal, undefined).ask(
    { messages: [{ role: 'user', content }] },
    options,
  );
  return text
    .split('\n')
    .map((line) =>
      line
        .replace(/^\s*([-*•]|\d+[.)])\s+/, '')
        .trim()
        .replace(/^["“](.*)["”]$/, '$1'),
    )
    .filter((line) => line.length <= MAX_LENGTH && !line.endsWith(':'));
}
