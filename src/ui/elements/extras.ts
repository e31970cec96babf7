// The elements that a first reply does not need. They are one download, since few would save 3 kB alone.
import './account-notice/account-notice.ts';
import './approval-card/approval-card.ts';
import './branch-picker/branch-picker.ts';
import './call-details/call-details.ts';
import './call-outcome/call-outcome.ts';
import './confirm-dialog/confirm-dialog.ts';
import './custom-card/custom-card.ts';
import './question-card/question-card.ts';
import './failed-calls/failed-calls.ts';
import './file-list/file-list.ts';
import './message-editor/message-editor.ts';
import './other-branches/other-branches.ts';
import './pending/pending.ts';
import './permission-list/permission-list.ts';
import './run-notice/run-notice.ts';
import './source-list/source-list.ts';
import './thread-list/thread-list.ts';
import './waiting-calls/waiting-calls.ts';

export { attachFiles } from '../files/attach-files.ts';
export { prependRows } from './transcript/scrollback.ts';
