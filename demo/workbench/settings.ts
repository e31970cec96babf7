import type { Verdict } from 'agent-chat-element';
import { stored } from '../stored.ts';

export interface Settings {
  tab: string;
  layout: 'launcher' | 'sidebar' | 'inline';
  theme: 'device' | 'light' | 'dark';
  /** A language's code, or `device`. */
  language: string;
  accent: string;
  /** The verdicts that were chosen in the editor. */
  verdicts: Record<string, Verdict>;
  /** Whether the model is strong enough to be given the page and the history from the start. */
  strongModel: boolean;
}

/** Every tab shares them, as it shares the chats, so that a capability which is denied is denied everywhere. */
export const {
  read: settings,
  write: writeSettings,
  onChange: onSettingsChange,
} = stored<Settings>('workbench', {
  tab: 'Try it',
  layout: 'launcher',
  theme: 'device',
  language: 'device',
  accent: '#a8451f',
  verdicts: {},
  strongModel: false,
});

export function changeSettings(change: Partial<Settings>): void {
  writeSettings({ ...settings(), ...change });
}
