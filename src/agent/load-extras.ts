import { messageOf } from '../common/error-message.ts';
import { ModelError } from './model.ts';

export type Extras = typeof import('./agent-extras.ts');

let extras: Extras | undefined;

/** A failed download is a network error, so that the run can be retried. */
export async function loadExtras(): Promise<Extras> {
  // Kept, because `import()` waits for a task of its own even when the module has loaded.
  return (extras ??= await import('./agent-extras.ts').catch((error) => {
    throw new ModelError('network', `Part of the assistant could not be downloaded: ${messageOf(error)}`);
  }));
}
