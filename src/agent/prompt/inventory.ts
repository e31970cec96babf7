import type { ActiveRun } from '../active-run.ts';
import type { Inventory } from '../tools/toolbox.ts';
import { contextOf } from './context.ts';
import { loadExtras } from '../load-extras.ts';
import { hasLeftOut } from './left-out.ts';

/** The site's tools as they are now, with those of the loop's own that this run has a use for. */
export async function inventoryOf(active: ActiveRun): Promise<Inventory> {
  const { services, journal, output } = active;
  const { offered, own, ...rest } = await services.toolbox.inventory(await services.access(), journal.path);
  const reader = hasLeftOut(contextOf(journal.path)) ? [(await loadExtras()).leftOutTool(active)] : [];
  return {
    ...rest,
    offered: [...offered, ...reader],
    own: [...own, ...reader, ...(output ? [(await output).tool] : [])],
  };
}
