/** The loop's own tools. They have no effect outside the conversation, so they need no capability. */
export const ANSWER_TOOL = 'final_answer';
export const SEARCH_TOOL = 'tool_search';
/** Defined here so that a proxy with pinned tools can admit it without being told. */
export const LEFT_OUT_TOOL = {
  name: 'read_left_out',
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

/**
 * Tells an endpoint that has a policy which capability each tool needs, as `tool=capability` pairs in query-string
 * form. Tools whose capability is their name are left out.
 */
export const CAPABILITIES_HEADER = 'agent-chat-capabilities';

export const BUILT_IN_CAPABILITIES: ReadonlyMap<string, string> = new Map([
  ['page_read', 'page.read'],
  ['page_find', 'page.read'],
  ['page_show', 'page.read'],
  ['page_wait', 'page.read'],
  ['page_click', 'page.act'],
  ['page_fill', 'page.act'],
  ['page_press', 'page.act'],
  ['page_navigate', 'page.navigate'],
  ['state_read', 'state.read'],
  ['state_write', 'state.write'],
  ['history_search', 'history.read'],
  ['history_read', 'history.read'],
  ['history_delete', 'history.write'],
]);
