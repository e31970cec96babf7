/** The loop's own tools. They have no effect outside the conversation, so they need no capability. */
export const ANSWER_TOOL = 'final_answer';
export const SEARCH_TOOL = 'tool_search';
export const READ_LEFT_OUT = 'read_left_out';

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
  ['page_mouse', 'page.act'],
  ['page_drag', 'page.act'],
  ['page_edit', 'page.act'],
  ['page_navigate', 'page.navigate'],
  ['page_guide', 'page.guide'],
  ['page_look', 'screen.read'],
  ['site_search', 'site.read'],
  ['site_read', 'site.read'],
  ['ask_user', 'user.ask'],
  ['state_read', 'state.read'],
  ['state_write', 'state.write'],
  ['history_search', 'history.read'],
  ['history_read', 'history.read'],
  ['history_delete', 'history.write'],
]);
