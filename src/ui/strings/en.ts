import { panelEnglish } from './en-panel.ts';

/** All the English strings. Those written here load with the elements that use them, in elements/extras.ts. */
export const english = {
  ...panelEnglish,
  back: 'Back',
  cancel: 'Cancel',
  save: 'Save',
  previousBranch: 'Previous version',
  nextBranch: 'Next version',

  stopped: 'Stopped.',
  limit: 'This is taking many steps, so the assistant paused.',
  cutOffLength: 'The reply reached its length limit.',
  cutOffFilter: 'A content filter ended the reply.',
  errorUnauthorized: 'Your session has expired. Sign in and try again.',
  errorBusy: 'The assistant is busy. Try again in a moment.',
  errorBudget: 'The assistant has reached its usage limit. Come back later.',
  errorTooLarge: 'This is too long for the assistant. Shorten your message or start a new chat.',
  errorSetup: 'The assistant is not set up correctly on this site. Please tell the site’s owner.',
  errorOther: 'The assistant could not answer. Try again.',

  details: 'Details',
  input: 'Request',
  result: 'Result',
  yes: 'Yes',
  no: 'No',
  empty: 'Empty',
  callFailed: 'This did not work.',
  callForbidden: 'This site does not allow that.',
  callInvalid: 'The assistant’s request was not valid.',
  callDeclined: 'Not approved.',
  callTimeout: 'This took too long.',
  callRepeated: 'Skipped, as it was just tried.',
  callUnknown: 'This was interrupted and may have gone through. Check before trying again.',
  undo: 'Undo',
  undoing: 'Undoing…',
  undone: 'Undone',
  undoRefused: 'This could not be undone.',

  approve: 'Approve',
  deny: 'Deny',
  alwaysAllow: 'Always allow',
  addReason: 'Add a reason',
  denyReason: 'Reason for denying',
  destructive: 'This may not be reversible.',
  mayRepeat: 'An earlier attempt may have gone through. Approving could do it twice.',
  hiddenCharacters: 'This contains hidden characters, shown here as codes.',
  invalidJson: 'This is not valid JSON.',
  add: 'Add',
  remove: 'Remove {name}',

  search: 'Search chats',
  noThreads: 'No chats yet.',
  noMatches: 'No chats match.',
  untitled: 'Untitled',
  showMore: 'Show more',
  rename: 'Rename',
  delete: 'Delete',
  deleteAll: 'Delete all',
  confirmDelete: 'Delete this chat for good?',
  confirmDeleteAll: 'Delete all chats for good?',
  export: 'Export',
  exportJson: 'JSON',
  exportMarkdown: 'Markdown',
  import: 'Import',
  importFailed: 'Nothing was imported. {cause}',

  permissionsIntro: 'What the assistant may do on {host}',
  noPermissions: 'The assistant can only chat here.',
  allowed: 'Without asking',
  granted: 'Always allowed by you',
  asks: 'Asks you first',
  denied: 'Not allowed',
  revoke: 'Revoke',

  leaveSite: 'Open this link to another site?',
  openLink: 'Open link',

  fileTooLarge: '{name} is over the limit of {limit}.',
  fileUnsupported: '{name} cannot be sent. Attach an image, a PDF or a text file in UTF-8.',
  fileUnreadable: '{name} is empty or could not be read.',
  tooManyFiles: '{name} does not fit. A message holds up to {count} files and {limit} in all.',
};

export type Translation = typeof english;

/** Every string that a site can replace. */
export type Strings = Translation & { launcher: string };
