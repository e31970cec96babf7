import { LitElement, type CSSResult, type PropertyDeclarations } from 'lit';
import type { Agent } from '../../agent/api.ts';
import type { Renderers } from '../../agent/tools/tool.ts';
import type { PanelStrings } from '../strings/en-panel.ts';
import type { PanelEvents } from './panel-events.ts';

/** What the panel passes down to every element. It is replaced whenever the site changes anything, a tool included. */
export interface PanelEnv {
  agent: Agent;
  strings: PanelStrings;
  /** The language that `strings` is in. */
  language: string;
  imageHosts: readonly string[];
  renderers?: Renderers;
}

/**
 * The base of the panel and of every element in it. They have no shadow roots of their own: all render into that of
 * `<agent-chat>`, so that its slots work, and a site's `::part()` rules reach every part, those in a tool's card too.
 */
export class PanelElement extends LitElement {
  static override properties: PropertyDeclarations = { env: {} };

  declare env: PanelEnv;

  /** The shadow root of `<agent-chat>`. */
  get root(): ShadowRoot {
    return this.getRootNode() as ShadowRoot;
  }

  fire<Name extends keyof PanelEvents>(name: Name, detail?: PanelEvents[Name]): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
  }

  listen<Name extends keyof PanelEvents>(name: Name, listener: (detail: PanelEvents[Name]) => unknown): void {
    this.addEventListener(name, (event) => listener((event as CustomEvent).detail));
  }

  /** If the work fails, shows the visitor why, and resolves to undefined. */
  async attempt<Value>(work: Promise<Value>): Promise<Value | undefined> {
    try {
      return await work;
    } catch (error) {
      console.error(error);
      this.fire('problem', (error as Error).message);
    }
  }

  /** Resolves once the download has succeeded. After a failure the panel says so, and decides when to try again. */
  async download<Module>(load: () => Promise<Module>): Promise<Module> {
    try {
      return await load();
    } catch (error) {
      console.error(error);
      await new Promise<void>((retry) => this.fire('download-failed', retry));
      return this.download(load);
    }
  }

  protected override createRenderRoot(): HTMLElement {
    // jsdom has none.
    const { adoptedStyleSheets = [] } = this.root;
    for (const { styleSheet } of (this.constructor as typeof LitElement).elementStyles as CSSResult[]) {
      if (!adoptedStyleSheets.includes(styleSheet!)) adoptedStyleSheets.push(styleSheet!);
    }
    return this;
  }
}
