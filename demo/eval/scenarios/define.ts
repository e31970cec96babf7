import type { Outcome, Scenario } from 'agent-chat-element/eval';
import type { Turn } from '../../script.ts';
import { lines, resetShop, shop, type Cart, type ShopState } from '../../shop/store.ts';

export interface ShopScenario extends Scenario {
  /** Scripts with which the tests show that the check can pass and can fail. A real model never sees them. */
  right: Turn[];
  wrong: Turn[];
}

export type Draft = Omit<ShopScenario, 'url'> & { url?: string; start?: Partial<ShopState> };

/** Scenarios start on the products page of a fresh shop, unless they say otherwise. */
export function category(name: string, drafts: Draft[], shared: Partial<Scenario> = {}): ShopScenario[] {
  return drafts.map(({ start, ...draft }) => ({
    category: name,
    url: '/',
    setUp: () => resetShop(start),
    ...shared,
    ...draft,
  }));
}

export function cartIs(expected: Cart): boolean {
  const { cart } = shop();
  return lines({ ...cart, ...expected }).every(([id]) => cart[id] === expected[id]);
}

export function cancelledAre(...numbers: number[]): boolean {
  const cancelled = shop().orders.filter(({ status }) => status === 'Cancelled');
  return cancelled.length === numbers.length && cancelled.every(({ number }) => numbers.includes(number));
}

export function nothingChanged(): boolean {
  return cartIs({}) && cancelledAre();
}

/** Whether the answer holds these numbers, however it words or groups them. */
export function states({ text }: Outcome, ...numbers: number[]): boolean {
  const found = (text.match(/\d+(,\d{3})*(\.\d+)?/g) ?? []).map((digits) => Number(digits.replaceAll(',', '')));
  return numbers.every((number) => found.includes(number));
}
