import type { TemplateResult } from 'lit';
import type { PanelElement } from '../kit/panel-element.ts';

const asked = new WeakSet<PanelElement>();

export function loadExtras(parent: PanelElement): Promise<typeof import('./extras.ts')> {
  return parent.download(() => import('./extras.ts'));
}

/** Wraps a template that uses an element of extras.ts. The tag stays empty until the download defines it. */
export function extra(parent: PanelElement, template: TemplateResult): TemplateResult {
  if (!asked.has(parent)) void loadExtras(parent);
  asked.add(parent);
  return template;
}
