// Imported before the runtime is installed, so nothing here may import it.
import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { installRuntime } from './install.ts';
import { readSettings, type Settings } from './settings.ts';
import type { ModelStatus, RunningModel, StatusListener } from './status.ts';

export type { ModelStatus, RunningModel } from './status.ts';

export interface LaunchOptions {
  onStatus?: StatusListener;
  /** Ends the server, or its start. The server also ends with this process. */
  signal?: AbortSignal;
}

const FOLDER = fileURLToPath(new URL('.', import.meta.url));

/**
 * Serves the small model on loopback, after installing and downloading whatever is missing.
 * A failure to start is reported as `failed` and rejects; a later crash is only reported.
 */
export async function launchModel({ onStatus = () => {}, signal }: LaunchOptions = {}): Promise<RunningModel> {
  try {
    const settings = readSettings(process.env);
    await installRuntime(FOLDER, onStatus, signal);
    return await startServer(settings, onStatus, signal);
  } catch (error) {
    if (!signal?.aborted) onStatus({ state: 'failed', message: (error as Error).message });
    throw error;
  }
}

function startServer(settings: Settings, onStatus: StatusListener, signal?: AbortSignal): Promise<RunningModel> {
  return new Promise((resolve, reject) => {
    const child = fork('server.ts', [JSON.stringify(settings)], {
      cwd: FOLDER,
      execArgv: ['--import', 'tsx'],
      signal,
    });
    let isReady = false;
    child.on('error', reject);
    child.on('message', (status: ModelStatus) => {
      if (status.state === 'failed') {
        reject(new Error(status.message));
        child.kill();
        return;
      }
      onStatus(status);
      if (status.state !== 'ready') return;
      isReady = true;
      resolve({ baseURL: status.baseURL, model: status.model });
    });
    child.on('exit', (code, killedBy) => {
      const hint = killedBy === 'SIGKILL' ? ' The machine may be out of memory.' : '';
      const message = `The model's server stopped (${killedBy ?? `exit code ${code}`}).${hint}`;
      if (!isReady) reject(new Error(message));
      else if (!signal?.aborted) onStatus({ state: 'failed', message });
    });
  });
}
