import type { ReactiveControllerHost } from '@lit/reactive-element';

/**
 * Calls `start` each time the element joins the page. When it leaves, the signal aborts and the functions that `start`
 * returned are called.
 */
export function whileConnected(
  host: ReactiveControllerHost,
  start: (signal: AbortSignal) => (() => void)[] | void,
): void {
  let connection: AbortController;
  host.addController({
    hostConnected() {
      connection = new AbortController();
      for (const release of start(connection.signal) ?? []) connection.signal.addEventListener('abort', release);
    },
    hostDisconnected: () => connection.abort(),
  });
}
