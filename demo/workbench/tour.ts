import type { AgentChat } from 'agent-chat-element';
import { add, call, fill, READ_PAGE, type Turn } from '../script.ts';
import { resetShop, type ShopState } from '../shop/store.ts';
import { SHOP_CAPABILITIES } from '../shop/tools.ts';
import { changeSettings } from './settings.ts';

export interface TourStop {
  title: string;
  prompt: string;
  script: Turn[];
  /** Without it, the stop plays under the allowlist in the editor. */
  allow?: string;
  start?: Partial<ShopState>;
}

/** Each reply says that it is scripted, as it stays in the history after the tour's banner has gone. */
const scripted = (text: string): string => `**Scripted tour, not a model.** ${text}`;

export const TOUR: TourStop[] = [
  {
    title: 'Undo a change',
    prompt: 'Add one dripper and three boxes of filters.',
    allow: SHOP_CAPABILITIES,
    script: [[...add('dripper'), ...add('filters', 3)], scripted('Press **Undo** on a card, and watch the cart.')],
  },
  {
    title: 'Approve or deny',
    prompt: 'Cancel the order that has the grinder in it.',
    allow: SHOP_CAPABILITIES,
    start: {},
    script: [
      call('list_orders'),
      call('cancel_order', { number: 1043 }),
      scripted('A destructive tool always asks. The Orders page shows what you decided.'),
    ],
  },
  {
    title: 'Run across pages',
    prompt: 'Go to the checkout and fill in 12 Harbour Road, Busan, South Korea.',
    allow: `${SHOP_CAPABILITIES} page.*`,
    start: { cart: { mug: 2 } },
    script: [
      call('page_navigate', { url: '/demo/checkout.html' }),
      READ_PAGE,
      fill({ Street: '12 Harbour Road', City: 'Busan', Country: 'South Korea' }),
      scripted('The browser loaded another page, and the run carried on.'),
    ],
  },
  {
    title: 'Your allowlist',
    prompt: 'Add a mug to my cart.',
    script: [add('mug'), scripted('The card shows what your allowlist made of that call.')],
  },
];

export async function playTourStop(chat: AgentChat, index: number): Promise<void> {
  const { prompt, start } = TOUR[index]!;
  await chat.stop();
  const threadId = await chat.threads.create();
  if (start) resetShop(start);
  changeSettings({ tour: { index, threadId } });
  chat.open = true;
  await chat.send(prompt);
}
