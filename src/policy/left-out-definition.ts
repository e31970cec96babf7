import { READ_LEFT_OUT } from './capabilities.ts';

/** Defined here so that a proxy with pinned tools can admit it without being told. */
export const LEFT_OUT_TOOL = {
  name: READ_LEFT_OUT,
  description: "Reads a visitor's file or long message that was left out of the conversation to save space.",
  inputSchema: {
    type: 'object',
    properties: {
      id: { type: 'string' },
      from: { type: 'integer', minimum: 0, description: 'The character to start at.' },
      find: { type: 'string', description: 'Give only the lines that contain this.' },
    },
    required: ['id'],
    additionalProperties: false,
  },
};
