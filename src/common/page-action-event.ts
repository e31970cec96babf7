/** Sent to the window when a run acts on the page, so that a chat that covers the page can make room. */
export const PAGE_ACTION_EVENT = 'agent-action';
