import { languageOf } from '../../common/language.ts';
import { ar } from './ar.ts';
import { de } from './de.ts';
import { en, type Wording } from './en.ts';
import { es } from './es.ts';
import { fr } from './fr.ts';
import { ja } from './ja.ts';
import { ko } from './ko.ts';
import { zh } from './zh.ts';

type Chat = Element & { strings?: { actions?: Partial<Wording> } };

const WORDINGS = new Map(Object.entries({ ar, de, es, fr, ja, ko, zh }));

/** Words for the visitor, the site's own or those of the chat's language. What the model is told stays in English. */
export function say(phrase: keyof Wording, ...values: (string | number)[]): string {
  const chat = globalThis.document?.querySelector<Chat>('agent-chat');
  const language = languageOf(chat ?? globalThis.document?.documentElement);
  const template = chat?.strings?.actions?.[phrase] ?? (WORDINGS.get(language) ?? en)[phrase];
  return template.replace(/\{(\d)}/g, (placeholder, index: number) => String(values[index] ?? placeholder));
}

/** Gives a tool a title that follows the language. A copy made by spreading would keep only the present one. */
export function titled<Tool extends object>(phrase: keyof Wording, tool: Tool): Tool {
  return Object.defineProperty(tool, 'title', { enumerable: true, get: () => say(phrase) });
}
