import type { Renderers } from '../../agent/tools/tool.ts';
import type { Strings } from '../strings/en.ts';

/** The properties of `<agent-chat>` that the interface reads. They are documented on that class. */
export interface DisplayOptions {
  id: string;
  history: unknown;
  user?: string;
  layout: 'launcher' | 'sidebar' | 'inline';
  theme?: 'light' | 'dark';
  open: boolean;
  heading?: string;
  greeting?: string;
  suggestions?: readonly string[];
  imageHosts?: string;
  withoutAttachments?: boolean;
  withoutRunApproval?: boolean;
  renderers?: Renderers;
  strings?: Partial<Strings>;
}
