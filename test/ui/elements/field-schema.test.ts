import assert from 'node:assert/strict';
import { it } from 'node:test';
import * as z from 'zod';
import { fieldSchema, optionName } from '../../../src/ui/elements/argument-form/field-schema.ts';

it('makes a choice of a union of constants, shown by their titles', () => {
  const schema = fieldSchema({ oneOf: [{ const: 'a', title: 'Apple' }, { const: 2 }, { type: 'null' }] });
  assert.deepEqual(
    schema.enum.map((option) => [option, optionName(schema, option)]),
    [
      ['a', 'Apple'],
      [2, '2'],
    ],
  );
});

it('finds the control behind "or null", a reference, and a schema that holds itself', () => {
  const address = z.object({ city: z.string() }).meta({ id: 'Address' });
  const person = z.object({
    age: z.number().nullable(),
    address,
    get boss() {
      return person.optional();
    },
  });
  const { age, address: home, boss } = fieldSchema(z.toJSONSchema(person)).properties;
  assert.deepEqual([age.type, home.properties.city.type, boss.properties.age.type], ['number', 'string', 'number']);
});
