import type { Verdict } from 'agent-chat-element';

export interface Settings {
  tab: string;
  layout: 'launcher' | 'sidebar' | 'inline';
  theme: 'light' | 'dark';
  accent: string;
  /** The verdicts that were chosen in the editor. */
  verdicts: Record<string, Verdict>;
  /** Whether the model is strong enough to be given the page and the history from the start. */
  strongModel: boolean;
  /** The tour stop that is playing, and the only thread in which its script may answer. */
  tour?: { index: number; threadId: string };
}

const KEY = 'workbench';
const DEFAULTS: Settings = {
  tab: 'Try it',
  layout: 'launcher',
  theme: 'light',
  accent: '#a8451f',
  verdicts: {},
  strongModel: false,
};

export const settingsChanges = new EventTarget();

/** Kept in the tab's session, so that each page starts as the last one ended. */
export function settings(): Settings {
  return { ...DEFAULTS, ...(JSON.parse(sessionStorage.getItem(KEY) ?? '{}') as Partial<Settings>) };
}

export function changeSettings(change: Partial<Settings>): void {
  sessionStorage.setItem(KEY, JSON.stringify({ ...settings(), ...change }));
  settingsChanges.dispatchEvent(new Event('change'));
}
