import { shellEnglish } from './en-frame.ts';

/** The strings of the panel itself. `{name}` stands for a value. */
export const english = {
  ...shellEnglish,
  heading: 'Assistant',
  greeting: 'How can I help?',
  transcript: 'Conversation',
  message: 'Message',
  send: 'Send',
  stop: 'Stop',
  close: 'Close',
  attach: 'Attach files',
  newThread: 'New chat',
  threads: 'Chats',
  permissions: 'Permissions',
  latest: 'Jump to latest',
  you: 'You',
  copy: 'Copy',
  copied: 'Copied',
  edit: 'Edit',
  regenerate: 'Regenerate',
  helpful: 'Helpful',
  unhelpful: 'Not helpful',
  working: 'Working…',
  done: 'Done',
  retry: 'Retry',
  errorNetwork: 'The connection was lost. Check your internet and try again.',
};

export type PanelStrings = typeof english;
