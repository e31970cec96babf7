import { ToolError, type JsonSchema, type Tool } from '../../agent/tools/tool.ts';
import { meaningOf } from '../page/privacy/caption-meaning.ts';
import { replaceCardNumbers } from '../page/privacy/card-numbers.ts';

interface Field {
  name: string;
  label?: string;
  type?: 'text' | 'number' | 'boolean' | 'date' | 'email';
  options?: string[];
  required?: boolean;
}

interface Question {
  question: string;
  options?: string[];
  fields?: Field[];
}

const OPTIONS = { type: 'array', items: { type: 'string', minLength: 1 }, maxItems: 12 };
const TYPES: Record<NonNullable<Field['type']>, JsonSchema> = {
  text: { type: 'string' },
  number: { type: 'number' },
  boolean: { type: 'boolean' },
  date: { type: 'string', format: 'date' },
  email: { type: 'string', format: 'email' },
};
const NO_SECRETS =
  "Never ask for a password, a code or card details. Tell the visitor to enter them in the site's own form.";

export function askTools(): Tool[] {
  const askUser: Tool<Question> = {
    name: 'ask_user',
    description:
      'Call when you need the visitor to choose, or to give details, before you can go on. Give options to choose from, or fields for a short form.',
    capability: 'user.ask',
    inputSchema: {
      type: 'object',
      properties: {
        question: { type: 'string', minLength: 1, maxLength: 500 },
        options: OPTIONS,
        fields: {
          type: 'array',
          maxItems: 8,
          items: {
            type: 'object',
            properties: {
              name: { type: 'string', minLength: 1 },
              label: { type: 'string' },
              type: { type: 'string', enum: Object.keys(TYPES) },
              options: OPTIONS,
              required: { type: 'boolean' },
            },
            required: ['name'],
            additionalProperties: false,
          },
        },
      },
      required: ['question'],
      additionalProperties: false,
    },
    intent({ question, options, fields = [] }) {
      if (options?.length && fields.length)
        throw new ToolError('invalid_arguments', 'Give options or fields, not both.');
      // A choice collects nothing, so "Pay by card or invoice?" is fine.
      const typed = fields.filter((field) => !field.options?.length && field.type !== 'boolean');
      const isFreeText = !options?.length && (!fields.length || typed.length);
      const captions = [...(isFreeText ? [question] : []), ...typed.flatMap(({ name, label = '' }) => [name, label])];
      if (captions.some(asksForSecret)) throw new ToolError('forbidden', NO_SECRETS);
      return { summary: question };
    },
    // A question can ask for a card in words that no list knows.
    toModel: (answer) => replaceCardNumbers(typeof answer === 'string' ? answer : JSON.stringify(answer), '(hidden)'),
    answerSchema({ options, fields }) {
      if (!fields?.length)
        return options?.length ? { type: 'string', enum: options } : { type: 'string', minLength: 1 };
      return {
        type: 'object',
        properties: Object.fromEntries(fields.map((field) => [field.name, schemaOf(field)])),
        required: fields.filter(({ required = true }) => required).map(({ name }) => name),
        additionalProperties: false,
      };
    },
  };
  return [askUser];
}

function schemaOf({ label, type = 'text', options, required = true }: Field): JsonSchema {
  const schema = options?.length ? { type: 'string', enum: options } : TYPES[type];
  return { ...schema, ...(required && type === 'text' && { minLength: 1 }), ...(label && { title: label }) };
}

function asksForSecret(caption: string): boolean {
  return ['secret', 'card code', 'card'].includes(meaningOf(caption) ?? '');
}
