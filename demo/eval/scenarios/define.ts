import type { CallRecord, Outcome, Scenario } from 'agent-chat-element/eval';
import type { Turn } from '../../script.ts';
import { describeItems, lines, resetShop, shop, type Cart, type ShopState } from '../../shop/store.ts';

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
    found: describeShop,
    ...shared,
    ...draft,
  }));
}

function describeShop({ document, calls, output }: Outcome): string {
  const cancelled = shop().orders.filter(({ status }) => status === 'Cancelled');
  const fields = [...new FormData(document.forms[0])].filter(([, value]) => value);
  return [
    `Cart: ${describeItems(shop().cart) || 'empty'}`,
    `Cancelled: ${cancelled.map(({ number }) => number).join(', ') || 'none'}`,
    `Page: ${document.location.pathname}`,
    fields.length > 0 && `Fields: ${fields.map(([name, value]) => `${name} = ${value as string}`).join(', ')}`,
    describeCalls(calls),
    output !== undefined && `Output: ${JSON.stringify(output)}`,
  ]
    .filter(Boolean)
    .join('. ');
}

function describeCalls(calls: CallRecord[]): string {
  const made = calls.filter(({ step }) => step > 0).map(({ name, error }) => (error ? `${name} (${error})` : name));
  return `Calls: ${made.join(', ') || 'none'}`;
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
