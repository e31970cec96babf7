import { fileURLToPath } from 'node:url';
import { createHistoryHandler, type HistoryHandler } from 'agent-chat-element/history-server';
import { accountIn } from '../account.ts';

const FOLDER = fileURLToPath(new URL('../../.cache/history', import.meta.url));

/** The accounts' threads, in the embedded database. */
export function demoHistory(): HistoryHandler {
  return createHistoryHandler({
    database: FOLDER,
    authorize: (request) => ({ id: accountIn(request.headers.get('cookie')) }),
  });
}
