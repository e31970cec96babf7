import type { Attachment, Message } from '../../agent/journal/entries.ts';

/** What the visitor is asked before a link opens, or before something is deleted. */
export type Confirmation = { link: string } | { question: string; subject: string; onConfirm(): unknown };

/** The `detail` of each event that the panel's elements send up. None leaves the shadow root. */
export interface PanelEvents {
  /** Shows a banner, or with `undefined` takes it away. */
  problem: string | undefined;
  /** Carries the function that tries again. */
  'download-failed': () => void;
  /** Words for screen readers. */
  announce: string;
  /** Opens the dialog, or with `undefined` takes it away. */
  confirm: Confirmation | undefined;
  send: Message;
  /** Whether the transcript keeps its end in view. */
  follow: boolean;
  /** Puts the focus where the visitor most likely wants it next. */
  'return-focus': undefined;
  /** With `entryId`, at that message. */
  'open-thread': { id: string; entryId?: number };
  'leave-screen': undefined;
  /** Opens or closes the editor of a visitor's message. */
  editing: boolean;
  'remove-file': Attachment;
  /** Why the launcher should draw attention, or `undefined` when it should not. */
  attention: string | undefined;
  /** What an approval is about has been found on the page, where it was not known before. */
  'target-found': undefined;
  'close-panel': undefined;
}

export type PanelEvent<Name extends keyof PanelEvents> = CustomEvent<PanelEvents[Name]>;
