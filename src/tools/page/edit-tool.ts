import type { Tool } from '../../agent/tools/tool.ts';
import { editText, locateText } from './act/fill/edit-text.ts';
import { undoFill } from './act/fill/undo-fill.ts';
import { highlightRefs, needsConfirming } from './act/target.ts';
import { secretsInFill } from './act/typed-secrets.ts';
import { clip } from './dom/page-text.ts';
import { object, STRING } from './input-schemas.ts';
import { recover } from './navigation/departure.ts';
import { sanitize } from './privacy/sanitize.ts';
import { elementOf } from './read/lookup.ts';
import { quote } from './read/names.ts';
import { identityOf } from './read/refs.ts';
import { hasUseFor } from './read/uses.ts';

export const pageEdit: Tool<{ ref: string; find: string; replace?: string }> = {
  name: 'page_edit',
  title: 'Edit text',
  description: 'Change part of a text. Without replace, select it.',
  inputSchema: object({ ref: STRING, find: { type: 'string', minLength: 1 }, replace: STRING }, 'ref', 'find'),
  available: () => hasUseFor('edit'),
  secrets: ({ ref, find, replace }) => [find, replace].flatMap((value) => secretsInFill({ ref, value })),
  async intent({ ref, find, replace }) {
    const element = await elementOf(ref);
    locateText(element, find);
    const shown = (text: string): string => `'${clip(sanitize(text), 80)}'`;
    const change = replace === undefined ? `Select ${shown(find)}` : `Replace ${shown(find)} with ${shown(replace)}`;
    return {
      summary: `${change} in ${quote(element)}`,
      confirm: needsConfirming(element),
      target: identityOf(element),
    };
  },
  highlight: ({ ref }) => highlightRefs(ref),
  execute: async ({ ref, find, replace }, context) => editText(await elementOf(ref), find, replace, context),
  undo: (_, { callId }) => undoFill(callId),
  recover,
};
