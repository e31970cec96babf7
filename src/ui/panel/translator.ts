import type { Feature } from '../elements/load-extras.ts';
import type { Panel } from './panel.ts';
import type { Translation } from '../strings/en-features.ts';
import { translations } from '../strings/translations.ts';

/** Every language but English. */
export default class Languages implements Feature {
  #panel: Panel;
  #loaded = new Map<string, Translation | undefined>();

  constructor(panel: Panel) {
    this.#panel = panel;
  }

  /** The translation, if there is one and it has loaded. The panel renders again once it has. */
  translation(language: string): Translation | undefined {
    if (Object.hasOwn(translations, language) && !this.#loaded.has(language)) void this.#load(language);
    return this.#loaded.get(language);
  }

  async #load(language: string): Promise<void> {
    const panel = this.#panel;
    this.#loaded.set(language, undefined);
    this.#loaded.set(language, (await panel.attempt(translations[language]!(), panel.strings.errorLoad))?.default);
    panel.refresh();
  }
}
