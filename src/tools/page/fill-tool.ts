import type { Tool } from '../../agent/tools/tool.ts';
import { fill, intendFill, type FillArgs } from './act/fill/fill.ts';
import { undoFill } from './act/fill/undo-fill.ts';
import { highlightRefs } from './act/target.ts';
import { secretsInFill } from './act/typed-secrets.ts';
import { object, STRING } from './input-schemas.ts';
import { recover } from './navigation/departure.ts';

export const pageFill: Tool<FillArgs> = {
  name: 'page_fill',
  title: 'Fill in',
  description:
    'Set, type or choose the value of fields (textbox, select, checkbox, slider), all in one call. Dates are YYYY-MM-DD, choices A, B, files by name. Does not submit.',
  inputSchema: object(
    {
      fields: {
        type: 'array',
        minItems: 1,
        maxItems: 100,
        items: object({ ref: STRING, value: { type: ['string', 'number', 'boolean'] } }, 'ref', 'value'),
      },
    },
    'fields',
  ),
  secrets: ({ fields }) => secretsInFill(fields),
  intent: intendFill,
  highlight: ({ fields }) => highlightRefs(...fields.map(({ ref }) => ref)),
  execute: fill,
  undo: (_, { callId }) => undoFill(callId),
  recover,
};
