import type { Tool } from '../../agent/tools/tool.ts';
import { fieldFor } from './act/fill/checkable.ts';
import { fill, type FillArgs } from './act/fill/fill.ts';
import { undoFill } from './act/fill/undo-fill.ts';
import { highlightAll } from './act/target.ts';
import { secretsInFill } from './act/typed-secrets.ts';
import { object, STRING } from './input-schemas.ts';
import { intendFill } from './intent/fill-intent.ts';
import { recover } from './navigation/departure.ts';
import { findElement } from './read/lookup.ts';

export const pageFill: Tool<FillArgs> = {
  name: 'page_fill',
  description:
    'Type in, choose or tick fields (textbox, combobox, checkbox, radio, slider), all in one call. Dates are YYYY-MM-DD, choices A, B, files by name. Does not submit.',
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
  highlight: ({ fields }) => highlightAll(fields.flatMap(({ ref, value }) => fieldMeant(ref, String(value)) ?? [])),
  execute: fill,
  undo: (_, { callId }) => undoFill(callId),
  recover,
};

/** In a radio group, the ring belongs on the choice and not on whichever radio the ref names. */
function fieldMeant(ref: string, value: string): Element | undefined {
  const named = findElement(ref);
  return named && fieldFor(named, value);
}
