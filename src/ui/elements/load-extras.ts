import type { CSSResult } from 'lit';
import type { Panel } from '../panel/panel.ts';

/** A piece of the interface that loads when it is first needed. A panel makes one of each. */
export type Feature = object & {
  readonly styles?: readonly CSSResult[];
  /** Called after the panel renders, and when it leaves the page. */
  updated?(): void;
  /** The thread changed, perhaps to another user's. Drops whatever belonged to the last one. */
  reset?(): void;
};

export type FeatureLoader<F extends Feature = Feature> = () => Promise<{ default: new (panel: Panel) => F }>;

export const features = {
  approvals: () => import('../panel/waiting-calls.ts'),
  attachments: () => import('./file-list/file-list.ts'),
  callDetails: () => import('./call-details/call-details.ts'),
  dialogs: () => import('./confirm-dialog/confirm-dialog.ts'),
  languages: () => import('../panel/translator.ts'),
  markdown: () => import('./reply-text/reply-text.ts'),
  permissions: () => import('./permission-list/permission-list.ts'),
  revisions: () => import('./message-editor/message-editor.ts'),
  runStates: () => import('./row/run-notices.ts'),
  scrollback: () => import('./transcript/scrollback.ts'),
  threads: () => import('./thread-list/thread-list.ts'),
  viewport: () => import('../panel/keyboard-room.ts'),
};

/** Loads each feature once, for templates that show it as soon as it is there. */
export class OnDemand {
  #panel: Panel;
  #requests = new Map<FeatureLoader, Promise<Feature | undefined>>();
  #loaded = new Map<FeatureLoader, Feature>();

  constructor(panel: Panel) {
    this.#panel = panel;
  }

  /** The feature if it has loaded. Otherwise the panel renders again once it has. */
  get<F extends Feature>(loader: FeatureLoader<F>): F | undefined {
    void this.load(loader);
    return this.#loaded.get(loader) as F | undefined;
  }

  /** Resolves to undefined, having told the visitor, if the feature cannot be fetched. */
  load<F extends Feature>(loader: FeatureLoader<F>): Promise<F | undefined> {
    const panel = this.#panel;
    if (!this.#requests.has(loader)) {
      const request = loader().then((module) => {
        const feature = new module.default(panel);
        this.#loaded.set(loader, feature);
        panel.adopt(feature.styles);
        panel.refresh();
        return feature;
      });
      this.#requests.set(loader, panel.attempt(request, panel.strings.errorLoad));
    }
    return this.#requests.get(loader) as Promise<F | undefined>;
  }

  tell(moment: 'updated' | 'reset'): void {
    for (const feature of this.#loaded.values()) feature[moment]?.();
  }
}
