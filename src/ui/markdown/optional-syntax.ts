import { hasUnknownEntity, loadAllEntities } from './entities.ts';
import { syntax } from './tokens.ts';

const RETRY_MS = 5000;
const BARE_ADDRESS = /(?<!]\()https?:\/\/|(?<!\/)www\.|[\w.+-]@/i;
/** Strikethrough, a task's box, or a right-to-left letter. */
const OTHER_MARKS = /~~|\[[\sx]]|[\u0590-\u08ff]/i;
const CJK = /[\u2e80-\ud7af\uff00-\uffef]/;

/** What few replies need, each with the sign that a text does. */
const pending = new Set<{ isNeeded(text: string): boolean; load(): Promise<unknown>; loading?: Promise<unknown> }>([
  { isNeeded: hasUnknownEntity, load: loadAllEntities },
  {
    isNeeded: (text) => BARE_ADDRESS.test(text) || OTHER_MARKS.test(text) || (text.includes('*') && CJK.test(text)),
    async load() {
      const { rareExtensions, setDirections } = await import('./rare-extensions.ts');
      syntax.extensions.push(...rareExtensions);
      syntax.setDirections = setDirections;
    },
  },
  {
    isNeeded: (text) => /\\[([]|\$\$|\$(?:[a-z]\$|[^$\n]{0,200}[\\^_=])/i.test(text),
    load: async () => (syntax.withFormulas = (await import('./formulas.ts')).withFormulas),
  },
]);

/** Downloads what the text needs, and returns nothing if all of that is here. What fails to load shows as written. */
export function loadSyntaxFor(text: string): Promise<unknown> | undefined {
  const downloads = [...pending]
    .filter(({ isNeeded }) => isNeeded(text))
    .map((part) => {
      part.loading ??= part.load().catch((error) => {
        reportError(error);
        setTimeout(() => pending.add({ ...part, loading: undefined }), RETRY_MS);
      });
      return part.loading.then(() => pending.delete(part));
    });
  return downloads.length ? Promise.all(downloads) : undefined;
}
