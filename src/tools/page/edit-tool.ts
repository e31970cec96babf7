import type { Tool } from '../../agent/tools/tool.ts';
import { say } from '../wording/say.ts';
import { editText, locateText } from './act/fill/edit-text.ts';
import { undoFill } from './act/fill/undo-fill.ts';
import { highlightRefs } from './act/target.ts';
import { secretsInFill } from './act/typed-secrets.ts';
import { object, STRING } from './input-schemas.ts';
import { describeTarget, quoted } from './intent/describe-target.ts';
import { intentOf } from './intent/page-intent.ts';
import { recover } from './navigation/departure.ts';
import { HIDDEN, sanitize } from './privacy/sanitize.ts';
import { elementOf } from './read/lookup.ts';
import { nameOf } from './read/names.ts';
import { hasUseFor } from './read/uses.ts';

export const pageEdit: Tool<{ ref: string; find: string; replace?: string }> = {
  name: 'page_edit',
  description: 'Replace or select part of a text.',
  inputSchema: object({ ref: STRING, find: { type: 'string', minLength: 1 }, replace: STRING }, 'ref', 'find'),
  available: () => hasUseFor('edit'),
  secrets: ({ ref, find, replace }) => [find, replace].flatMap((value) => secretsInFill({ ref, value })),
  async intent({ ref, find, replace }, context) {
    const element = await elementOf(ref);
    locateText(element, find);
    const shown = (text: string): string => quoted(sanitize(text), 80);
    const where = describeTarget(element);
    const plan = { summary: say('selectText', shown(find), where), targets: [element], routine: true };
    if (replace === undefined) return intentOf(plan, context);
    const isSecret = secretsInFill({ ref, value: replace }).length > 0;
    const [from, to] = isSecret ? [HIDDEN, HIDDEN] : [sanitize(find), replace];
    const edit = isSecret ? undefined : { path: ['replace'], schema: { type: 'string' }, value: replace };
    return {
      ...intentOf({ ...plan, summary: say('replaceText', shown(from), shown(to), where) }, context),
      changes: [{ label: nameOf(element) || say('unnamed'), from, to, edit }],
    };
  },
  highlight: ({ ref }) => highlightRefs(ref),
  execute: async ({ ref, find, replace }, context) => editText(await elementOf(ref), find, replace, context),
  undo: (_, { callId }) => undoFill(callId),
  recover,
};
