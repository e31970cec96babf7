import type { CallView } from '../../agent/view/view.ts';

/** Identifies what the visitor is asked. It differs when a call is asked about again because something changed. */
export function questionKey({ id, arguments: args, summary, approval }: CallView): string {
  return JSON.stringify([id, args, summary, approval]);
}
