import type { CSSResult } from 'lit';
import type { Panel } from './panel.ts';

/** A piece of the interface that loads when it is first needed. A panel makes one of each. */
export interface Feature {
  readonly styles?: readonly CSSResult[];
  /** Called after the panel renders, and when it leaves the page. */
  updated?(): void;
  /** The thread changed, perhaps to another user's. Drops whatever belonged to the last one. */
  reset?(): void;
}

export type FeatureLoader<F extends Feature = Feature> = () => Promise<{ default: new (panel: Panel) => F }>;

export const features = {
  approvals: () => import('../features/approvals.ts'),
  attachments: () => import('../features/attachments.ts'),
  callDetails: () => import('../features/call-details.ts'),
  dialogs: () => import('../features/dialogs.ts'),
  markdown: () => import('../features/markdown.ts'),
  permissions: () => import('../features/permissions.ts'),
  revisions: () => import('../features/revisions.ts'),
  runStates: () => import('../features/run-states.ts'),
  threads: () => import('../features/threads.ts'),
  viewport: () => import('../features/viewport.ts'),
};

export const translations = new Map([
  ['ar', () => import('../strings/ar.ts')],
  ['de', () => import('../strings/de.ts')],
  ['es', () => import('../strings/es.ts')],
  ['fr', () => import('../strings/fr.ts')],
  ['ja', () => import('../strings/ja.ts')],
  ['ko', () => import('../strings/ko.ts')],
  ['zh', () => import('../strings/zh.ts')],
]);

/** Loads each module once, for templates that show it as soon as it is there. */
export class OnDemand {
  #panel: Panel;
  #requests = new Map<unknown, Promise<unknown>>();
  #loaded = new Map<unknown, unknown>();
  #features: Feature[] = [];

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
    return this.#once(loader, (Class) => {
      const feature = new Class(this.#panel);
      this.#panel.adopt(feature.styles);
      this.#features.push(feature);
      return feature;
    });
  }

  translation(language: string): object | undefined {
    const loader = translations.get(language);
    if (loader) void this.#once(loader, (strings) => strings);
    return this.#loaded.get(loader) as object | undefined;
  }

  tell(moment: 'updated' | 'reset'): void {
    for (const feature of this.#features) feature[moment]?.();
  }

  #once<Export, Value>(
    loader: () => Promise<{ default: Export }>,
    make: (exported: Export) => Value,
  ): Promise<Value | undefined> {
    if (!this.#requests.has(loader)) {
      const request = loader().then((module) => {
        const value = make(module.default);
        this.#loaded.set(loader, value);
        this.#panel.refresh();
        return value;
      });
      this.#requests.set(loader, this.#panel.attempt(request, this.#panel.strings.errorLoad));
    }
    return this.#requests.get(loader) as Promise<Value | undefined>;
  }
}
