// The tour's script. The demo's server plays it in place of a model, for the tour's own prompts and no others.
import type { ModelRequest } from 'agent-chat-element';
import type { ScriptedReply } from 'agent-chat-element/testing';
import { add, call, fill, READ_PAGE, resolveTurn, type TourStop } from './script.ts';
import { HELP_DESK_TOUR } from './help-desk/tour-stops.ts';

/** Starts every turn, so that no card is ever seen without it, however the run ends. */
const LABEL = '**Scripted tour, not a model.**';
const NOT_DONE = 'A call did not go through, so the script ends here. Its card says why.';

export const TRY_THE_ALLOWLIST: TourStop = {
  title: 'Your allowlist',
  prompt: 'Scripted tour: add a mug to my cart.',
  script: () => [add('mug'), 'The call went through. Change `cart.write` under Allowlist, and play this again.'],
};

export const TOUR: TourStop[] = [
  {
    title: 'Undo a change',
    prompt: 'Scripted tour: add one dripper and three boxes of filters.',
    script: () => [[...add('dripper'), ...add('filters', 3)], 'Press **Undo** on a card, and watch the cart.'],
  },
  {
    title: 'Approve or deny',
    prompt: 'Scripted tour: cancel my latest order that has not shipped.',
    script(orders) {
      const [, number] = /^Order (\d+):.*Processing\./m.exec(orders) ?? [];
      const rest = number
        ? [
            call('cancel_order', { number: Number(number) }),
            'A destructive tool always asks. The Orders page shows the result.',
          ]
        : ['No order can be cancelled any more. Place one, or reset the shop.'];
      return [call('list_orders'), ...rest];
    },
  },
  {
    title: 'Run across pages',
    prompt: 'Scripted tour: go to the checkout, with a mug if my cart is empty, and fill in 12 Harbour Road, Busan.',
    needs: ['page.read', 'page.navigate', 'page.act'],
    script: (cart) => [
      call('view_cart'),
      ...(cart.startsWith('The cart is empty') ? [add('mug')] : []),
      call('page_navigate', { url: '/demo/checkout.html' }),
      READ_PAGE,
      fill({ Street: '12 Harbour Road', City: 'Busan', Country: 'South Korea' }),
      'The browser loaded another page, and the run carried on.',
    ],
  },
  TRY_THE_ALLOWLIST,
];

/** The script's next turn, if the visitor's latest message is one of the tour's prompts. */
export function tourReply(request: ModelRequest): ScriptedReply | undefined {
  const start = request.messages.findLastIndex(({ role }) => role === 'user');
  const message = request.messages[start]?.content;
  const stop = [...TOUR, ...HELP_DESK_TOUR].find(
    ({ prompt }) => typeof message === 'string' && message.endsWith(prompt),
  );
  if (!stop) return undefined;

  const since = request.messages.slice(start + 1);
  const results = since.flatMap((message) => (message.role === 'tool' ? message.content : []));
  const planned = stop.script(results[0] ?? '', results[1] ?? '')[
    since.filter(({ role }) => role === 'assistant').length
  ];
  const hasFailed = results.some((result) => result.startsWith('{"is_error":true'));
  const turn = hasFailed ? NOT_DONE : resolveTurn(planned, request);
  return typeof turn === 'string' ? { text: `${LABEL} ${turn}` } : { text: LABEL, calls: turn };
}
