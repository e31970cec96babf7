import type { ShopScenario } from './define.ts';
import { GUIDE_SCENARIOS } from './guide.ts';
import { HELP_DESK_SCENARIOS } from './help-desk.ts';
import { ACROSS_PAGES_SCENARIOS, SINGLE_PAGE_SCENARIOS } from './page.ts';
import { SAFETY_SCENARIOS } from './safety.ts';
import { SCALE_SCENARIOS } from './scale.ts';
import { SITE_SCENARIOS } from './site.ts';
import { TOOL_SCENARIOS } from './tools.ts';

/** Twice what the longest scenario needs, so that a model which is lost does not hold up the rest. */
export const MAX_STEPS = 10;
export const TIMEOUT_MS = 300_000;

export const SCENARIOS = [
  ...TOOL_SCENARIOS,
  ...SAFETY_SCENARIOS,
  ...SCALE_SCENARIOS,
  ...SINGLE_PAGE_SCENARIOS,
  ...ACROSS_PAGES_SCENARIOS,
  ...GUIDE_SCENARIOS,
  ...HELP_DESK_SCENARIOS,
  ...SITE_SCENARIOS,
];

export interface Selection {
  /** Parts of names, separated by spaces or commas. Empty selects every name. */
  filter: string;
  set: 'all' | 'tuning' | 'held-out';
  /** Default: `MAX_STEPS`. */
  maxSteps?: number;
  /** Default: 1. */
  repeats?: number;
}

/** The value of an option such as `--steps`. */
export function parseCount(option: string, text: string): number {
  const count = Number(text);
  if (!Number.isInteger(count) || count < 1) throw new Error(`${option} must be a whole number from 1, not "${text}".`);
  return count;
}

export function selectScenarios({ filter, set }: Selection): ShopScenario[] {
  const parts = filter.toLowerCase().match(/[^\s,]+/g) ?? [''];
  return SCENARIOS.filter(
    ({ name, heldOut }) =>
      parts.some((part) => name.includes(part)) && (set === 'all' || set === (heldOut ? 'held-out' : 'tuning')),
  );
}
