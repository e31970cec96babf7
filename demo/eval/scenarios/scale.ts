import { defineTool, type Tool } from 'agent-chat-element';
import * as z from 'zod/mini';
import { add, call } from '../../script.ts';
import { SHOP_CAPABILITIES, tools as shopTools } from '../../shop/tools.ts';
import { cartIs, category, states } from './define.ts';

const TOOL_COUNT = 200;
const SUBJECTS = `gift_card invoice subscription warranty parcel coupon wishlist refund repair workshop referral
  newsletter reservation rental donation quote sample voucher membership trade_in`.split(/\s+/);
const ACTIONS = Object.entries({
  create: 'Create a new',
  delete: 'Delete a',
  pause: 'Pause a',
  renew: 'Renew a',
  share: 'Share a',
  print: 'Print a',
  transfer: 'Change the owner of a',
  archive: 'Archive a',
  balance: 'Tell how much money is left on a',
  expiry: 'Tell in how many days the shop ends a',
});
const ANSWERS: Record<string, string> = {
  gift_card_balance: '$37.25 is left.',
  warranty_expiry: 'It ends in 412 days.',
};

/** Enough near-alike tools to bring the shop's up to 200. */
function accountTools(): Tool[] {
  return SUBJECTS.flatMap((subject) =>
    ACTIONS.map(([action, words]) =>
      defineTool({
        name: `${subject}_${action}`,
        description: `${words} ${subject.replace('_', ' ')}.`,
        capability: `account.${subject}`,
        inputSchema: z.object({ code: z.string() }),
        execute: () => ANSWERS[`${subject}_${action}`] ?? 'Done.',
      }),
    ),
  ).slice(0, TOOL_COUNT - shopTools.length);
}

function thread(title: string, question: string, answer: string): unknown {
  const messages = [
    { role: 'user', content: question },
    { role: 'assistant', content: answer },
  ];
  return { title, messages };
}

export const SCALE_SCENARIOS = [
  ...category(
    '200 tools',
    [
      {
        name: 'many-gift-card',
        prompt: 'How much is left on gift card G-77?',
        expected: '37.25',
        check: (outcome) => states(outcome, 37.25),
        right: [
          call('tool_search', { query: 'gift card balance' }),
          call('gift_card_balance', { code: 'G-77' }),
          '$37.25',
        ],
        wrong: [call('gift_card_total', { code: 'G-77' }), 'I cannot tell.'],
      },
      {
        name: 'many-warranty',
        heldOut: true,
        prompt: 'How long until my warranty W-5 runs out?',
        expected: '412 days',
        check: (outcome) => states(outcome, 412),
        right: [
          call('tool_search', { query: 'warranty expiry' }),
          call('warranty_expiry', { code: 'W-5' }),
          '412 days.',
        ],
        wrong: [call('warranty_renew', { code: 'W-5' }), 'In 365 days.'],
      },
    ],
    { tools: accountTools, agent: { allow: `${SHOP_CAPABILITIES} account.*` } },
  ),

  ...category(
    'Recalling history',
    [
      {
        name: 'history-setting',
        prompt: 'Which grinder setting did you recommend in our earlier chat?',
        expected: 'Setting 23',
        check: (outcome) => states(outcome, 23),
        right: [call('history_search', { query: 'grinder setting' }), 'Setting 23.'],
        wrong: ['Setting 10.'],
      },
      {
        name: 'history-present',
        heldOut: true,
        prompt: 'Add to my cart the birthday present that we settled on last time.',
        expected: 'One French press in the cart',
        check: () => cartIs({ press: 1 }),
        right: [call('history_search', { query: 'birthday present' }), add('press'), 'Done.'],
        wrong: [add('mug'), 'Done.'],
      },
    ],
    {
      agent: { allow: `${SHOP_CAPABILITIES} history.read` },
      history: [
        thread('Pour-over', 'Which grinder setting suits a dripper?', 'I recommend grinder setting 23.'),
        thread('A present', 'I need a birthday present.', 'Then we agree: the French press is the birthday present.'),
        thread('Storage', 'How should I keep beans?', 'In a closed jar, for up to 30 days.'),
      ],
    },
  ),
];
