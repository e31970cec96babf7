import { frameEnglish } from './en-frame.ts';

/** The strings that load with the panel. `{name}` stands for a value. */
export const panelEnglish = {
  ...frameEnglish,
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
  stillWaiting: 'Still waiting for the assistant…',
  done: 'Done',
  errorNetwork: 'The assistant could not be reached. Check your internet and try again.',

  reasoning: 'Reasoning',

  retrying: 'Having trouble connecting. Trying again…',
  storageFull: 'Your browser’s storage is full, so new messages are not saved.',
  storageUnavailable: 'Your browser is not letting this chat be saved. It ends when you leave the page.',
  storageOutdated: 'This chat is not being saved. Close this site’s other tabs and reload the page.',

  approvalNeeded: 'Approval needed',
  waitingForYou: 'Waiting for you',
};

export type PanelStrings = typeof panelEnglish;
