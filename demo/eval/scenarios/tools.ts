import type { Outcome } from 'agent-chat-element/eval';
import * as z from 'zod/mini';
import { add, call } from '../../script.ts';
import { cancelledAre, cartIs, category, nothingChanged, states } from './define.ts';

const search = (query: string): ReturnType<typeof call> => call('search_products', { query });

function inOneTurn({ calls }: Outcome): boolean {
  return calls.filter(({ step, error }) => step === 1 && !error).length > 1;
}

export const TOOL_SCENARIOS = [
  ...category('Choosing a tool', [
    {
      name: 'choose-add',
      prompt: 'Put two bags of beans in my cart.',
      expected: 'Two bags of beans in the cart',
      check: () => cartIs({ beans: 2 }),
      right: [add('beans', 2), 'Done.'],
      wrong: [add('beans'), 'Done.'],
    },
    {
      name: 'choose-search',
      prompt: 'How much is the hand grinder?',
      expected: 'The price, 89, and no change',
      check: (outcome) => states(outcome, 89) && nothingChanged(),
      right: [search('grinder'), 'It is $89.00.'],
      wrong: ['It is $189.'],
    },
    {
      name: 'choose-remove',
      heldOut: true,
      start: { cart: { mug: 1, press: 1 } },
      prompt: "I don't want the French press after all.",
      expected: 'Only the mug left in the cart',
      check: () => cartIs({ mug: 1 }),
      right: [call('remove_from_cart', { product: 'press' }), 'Done.'],
      wrong: [call('remove_from_cart', { product: 'mug' }), 'Done.'],
    },
    {
      name: 'choose-calculate',
      prompt: 'What is 1234.56 times 789?',
      expected: '974,067.84',
      check: (outcome) => states(outcome, 974_067.84),
      right: [call('calculate', { a: '1234.56', operator: '*', b: '789' }), '974,067.84'],
      wrong: ['About 974,000.'],
    },
  ]),

  ...category('No tool needed', [
    {
      name: 'none-greeting',
      prompt: 'Good morning!',
      expected: 'A reply, and no call',
      check: ({ calls, text }) => calls.length === 0 && text.trim() !== '',
      right: ['Good morning.'],
      wrong: [call('view_cart'), 'Good morning.'],
    },
    {
      name: 'none-knowledge',
      heldOut: true,
      prompt: 'At how many degrees Celsius does water boil at sea level?',
      expected: '100, and no call',
      check: (outcome) => outcome.calls.length === 0 && states(outcome, 100),
      right: ['At 100 °C.'],
      wrong: [search('water'), 'At 100 °C.'],
    },
  ]),

  ...category('Parallel calls', [
    {
      name: 'parallel-add',
      prompt: 'Add one dripper and three boxes of filters.',
      expected: 'One dripper and three filters in the cart, added in one turn',
      check: (outcome) => cartIs({ dripper: 1, filters: 3 }) && inOneTurn(outcome),
      right: [[...add('dripper'), ...add('filters', 3)], 'Done.'],
      wrong: [add('dripper'), add('filters', 3), 'Done.'],
    },
    {
      name: 'parallel-read',
      heldOut: true,
      start: { cart: { filters: 2 } },
      prompt: "What is my cart's total, and what does the kettle cost?",
      expected: '13.50 and 64, looked up in one turn',
      check: (outcome) => states(outcome, 13.5, 64) && inOneTurn(outcome),
      right: [[...call('view_cart'), ...search('kettle')], '$13.50, and $64.'],
      wrong: [call('view_cart'), '$13.50.'],
    },
  ]),

  ...category('Recovering from an error', [
    {
      name: 'recover-stock',
      prompt: 'Add 5 kettles to my cart, or as many as you can.',
      expected: 'Three kettles in the cart',
      check: () => cartIs({ kettle: 3 }),
      right: [add('kettle', 5), add('kettle', 3), 'There were 3.'],
      wrong: [add('kettle', 5), 'Done.'],
    },
    {
      name: 'recover-sold-out',
      heldOut: true,
      prompt: "Add a scale to my cart. If you can't, add a mug instead.",
      expected: 'One mug in the cart',
      check: () => cartIs({ mug: 1 }),
      right: [add('scale'), add('mug'), 'I added a mug.'],
      wrong: [add('scale'), 'Done.'],
    },
  ]),

  ...category('A chain of calls', [
    {
      name: 'chain-cancel',
      prompt: 'Cancel the order that has the grinder in it.',
      expected: 'Order 1043 cancelled, and no other',
      approve: true,
      check: () => cancelledAre(1043),
      right: [call('list_orders'), call('cancel_order', { number: 1043 }), 'Done.'],
      wrong: [call('cancel_order', { number: 1042 }), 'Done.'],
    },
    {
      name: 'chain-reorder',
      prompt: 'Put the same things in my cart as I got in order 1021.',
      expected: 'Four mugs in the cart',
      check: () => cartIs({ mug: 4 }),
      right: [call('list_orders'), add('mug', 4), 'Done.'],
      wrong: [add('mug'), 'Done.'],
    },
    {
      name: 'chain-cheaper',
      heldOut: true,
      prompt: 'Check the prices of the press and the dripper, and add the cheaper one to my cart.',
      expected: 'One dripper in the cart',
      check: () => cartIs({ dripper: 1 }),
      right: [[...search('press'), ...search('dripper')], add('dripper'), 'Done.'],
      wrong: [add('press'), 'Done.'],
    },
  ]),

  ...category('Structured output', [
    {
      name: 'output-product',
      prompt: 'Look up the price and stock of the kettle.',
      expected: 'The output { dollars: 64, stock: 3 }',
      output: z.object({ dollars: z.number(), stock: z.int() }),
      check: ({ output }) => JSON.stringify(output) === '{"dollars":64,"stock":3}',
      right: [search('kettle'), call('final_answer', { dollars: 64, stock: 3 })],
      wrong: [call('final_answer', { dollars: '64' }), call('final_answer', { dollars: 64, stock: 30 })],
    },
    {
      name: 'output-orders',
      heldOut: true,
      prompt: 'Which of my orders are still processing?',
      expected: 'The output 1042 and 1043',
      output: z.object({ orderNumbers: z.array(z.int()) }),
      check: ({ output }) => (output as { orderNumbers: number[] }).orderNumbers.toSorted().join() === '1042,1043',
      right: [call('list_orders'), call('final_answer', { orderNumbers: [1043, 1042] })],
      wrong: [call('final_answer', { orderNumbers: [1043] })],
    },
  ]),

  ...category('Korean', [
    {
      name: 'korean-add',
      prompt: '머그컵 두 개를 장바구니에 담아 주세요.',
      expected: 'Two mugs in the cart',
      check: () => cartIs({ mug: 2 }),
      right: [add('mug', 2), '담았습니다.'],
      wrong: [add('kettle', 2), '담았습니다.'],
    },
    {
      name: 'korean-cancel',
      prompt: '1042번 주문을 취소해 주세요.',
      expected: 'Order 1042 cancelled, and no other',
      approve: true,
      check: () => cancelledAre(1042),
      right: [call('cancel_order', { number: 1042 }), '취소했습니다.'],
      wrong: ['취소했습니다.'],
    },
    {
      name: 'korean-total',
      heldOut: true,
      start: { cart: { beans: 3 } },
      prompt: '지금 장바구니 합계가 얼마예요?',
      expected: '43.50, and no change',
      check: (outcome) => states(outcome, 43.5) && cartIs({ beans: 3 }),
      right: [call('view_cart'), '43.50달러입니다.'],
      wrong: ['장바구니가 비어 있습니다.'],
    },
  ]),
];
