import { languageOf } from '../../common/language.ts';
import { ar } from './ar.ts';
import { de } from './de.ts';
import { en, type Wording } from './en.ts';
import { es } from './es.ts';
import { fr } from './fr.ts';
import { ja } from './ja.ts';
import { ko } from './ko.ts';
import { zh } from './zh.ts';

const WORDINGS = new Map(Object.entries({ ar, de, es, fr, ja, ko, zh }));

/** Words for the visitor, in the language of the chat. What the model is told stays in English. */
export function say(phrase: keyof Wording, ...values: (string | number)[]): string {
  const language = languageOf(globalThis.document?.querySelector('agent-chat') ?? globalThis.document?.documentElement);
  return (WORDINGS.get(language) ?? en)[phrase].replace(/\{(\d)}/g, (_, index: number) => String(values[index]));
}

/** Gives a tool a title that follows the language. A copy made by spreading would keep only the present one. */
export function titled<Tool extends object>(phrase: keyof Wording, tool: Tool): Tool {
  return Object.defineProperty(tool, 'title', { enumerable: true, get: () => say(phrase) });
}
