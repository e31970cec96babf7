import type { HistoryHandler } from 'agent-chat-element/history-server';
import { launchModel } from '../model/launch.ts';
import { printStatus } from '../model/progress.ts';
import { createBackend, type Backend } from './backend.ts';
import { loadEnv } from './env.ts';
import { primed } from './prime.ts';

/** Runs a command with the settings from `.env`. Its failure is printed as a message, with exit code 2. */
export async function runCommand(main: () => Promise<void>): Promise<void> {
  // Exiting, where a signal would only kill, lets the built pages be removed.
  process.once('SIGINT', () => process.exit(130));
  try {
    loadEnv();
    await main();
  } catch (error) {
    console.error((error as Error).message);
    process.exit(2);
  }
}

export function startBackend(history?: HistoryHandler): Backend {
  return createBackend({
    env: process.env,
    history,
    launch: primed(launchModel),
    // The command reports the outcome itself.
    onStatus: (status) => status.state !== 'failed' && printStatus(status),
  });
}
