import type { PanelElement } from '../kit/panel-element.ts';
import type { Translation } from '../strings/en.ts';
import { translations } from '../strings/translations.ts';

/** Downloads each language when it is first asked for, and has the host render again. */
export class Translator {
  #host: PanelElement;
  #loaded = new Map<string, Translation | undefined>();

  constructor(host: PanelElement) {
    this.#host = host;
  }

  /** Undefined for English, for a language that we do not have, and until the download has finished. */
  get(language: string): Translation | undefined {
    if (Object.hasOwn(translations, language) && !this.#loaded.has(language)) void this.#load(language);
    return this.#loaded.get(language);
  }

  async #load(language: string): Promise<void> {
    this.#loaded.set(language, undefined);
    this.#loaded.set(language, (await this.#host.download(translations[language]!)).default);
    this.#host.requestUpdate();
  }
}
