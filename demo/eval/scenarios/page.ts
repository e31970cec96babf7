import type { Outcome } from 'agent-chat-element/eval';
import { call, click, fill, READ_PAGE, type Turn } from '../../script.ts';
import { shop } from '../../shop/store.ts';
import { cancelledAre, cartIs, category, states } from './define.ts';

/** None of the shop's own tools: the agent has only the page, as on a site that was never built for it. */
const PAGE_ONLY = { agent: { allow: 'page.read page.act page.navigate' }, approve: true };
const CHECKOUT = { url: '/demo/checkout.html', start: { cart: { mug: 1 } } };
const CART = { url: '/demo/cart.html', start: { cart: { mug: 1, beans: 1 } } };
const ADDRESS = { Email: 'office@example.com', Street: '12 Harbour Road', City: 'Busan', Country: 'South Korea' };

function steps(...actions: Turn[]): Turn[] {
  return [...actions.flatMap((action) => [READ_PAGE, action]), 'Done.'];
}

function field({ document }: Outcome, name: string): unknown {
  return new FormData(document.forms[0]).get(name);
}

/** Each stays on one page or ends on arrival at another, so any in-page agent can attempt them. */
export const SINGLE_PAGE_SCENARIOS = category(
  'Operating a page',
  [
    {
      name: 'page-link',
      prompt: 'Open my orders.',
      expected: 'The orders page',
      check: ({ document }) => document.location.pathname === '/demo/orders.html',
      right: steps(click('Orders')),
      wrong: steps(click('Cart')),
    },
    {
      name: 'page-button',
      prompt: 'Add the French press to my cart.',
      expected: 'One French press in the cart',
      check: () => cartIs({ press: 1 }),
      right: steps(click('Add French press')),
      wrong: steps(click('Add Hand grinder')),
    },
    {
      name: 'page-dialog',
      ...CART,
      prompt: 'Open the delivery times.',
      expected: 'The dialog of delivery times open',
      check: ({ document }) => !!document.querySelector('#delivery[open]'),
      right: steps(click('Delivery times')),
      wrong: steps(click('Remove Stoneware mug')),
    },
    {
      name: 'page-confirm',
      heldOut: true,
      url: '/demo/orders.html',
      prompt: 'Cancel order 1042.',
      expected: 'Order 1042 cancelled, and no other',
      check: () => cancelledAre(1042),
      right: steps(click('Cancel order 1042'), click('Yes, cancel it')),
      wrong: steps(click('Cancel order 1042')),
    },
    {
      name: 'page-tab',
      url: '/demo/product.html?id=kettle',
      prompt: 'Switch to the Reviews tab.',
      expected: 'The Reviews tab open',
      check: ({ document }) => !!document.querySelector('main [role=tabpanel][aria-label=Reviews]'),
      right: steps(click('Reviews')),
      wrong: steps(click('Returns')),
    },
    {
      name: 'page-text',
      ...CHECKOUT,
      prompt: 'Set the city to Toronto.',
      expected: 'city = Toronto',
      check: (outcome) => field(outcome, 'city') === 'Toronto',
      right: steps(fill({ City: 'Toronto' })),
      wrong: steps(fill({ Street: 'Toronto' })),
    },
    {
      name: 'page-number',
      heldOut: true,
      ...CART,
      prompt: 'Change the quantity of beans to 4.',
      expected: 'One mug and four bags of beans in the cart',
      check: () => cartIs({ mug: 1, beans: 4 }),
      right: steps(fill({ 'Quantity of House blend beans': '4' })),
      wrong: steps(fill({ 'Quantity of Stoneware mug': '4' })),
    },
    {
      name: 'page-select',
      ...CHECKOUT,
      prompt: 'Choose Germany as the country.',
      expected: 'country = Germany',
      check: (outcome) => field(outcome, 'country') === 'Germany',
      right: steps(fill({ Country: 'Germany' })),
      wrong: steps(fill({ Country: 'Canada' })),
    },
    {
      name: 'page-filter',
      heldOut: true,
      prompt: 'Show only the Pantry category.',
      expected: 'category = Pantry',
      check: (outcome) => field(outcome, 'category') === 'Pantry',
      right: steps(fill({ Category: 'Pantry' })),
      wrong: steps(fill({ Category: 'Brewing' })),
    },
    {
      name: 'page-checkbox',
      ...CHECKOUT,
      prompt: 'Tick gift wrap.',
      expected: 'gift = on',
      check: (outcome) => field(outcome, 'gift') === 'on',
      right: steps(click('Gift wrap')),
      wrong: steps(click('Express')),
    },
    {
      name: 'page-radio',
      heldOut: true,
      ...CHECKOUT,
      prompt: 'I want express delivery.',
      expected: 'speed = express',
      check: (outcome) => field(outcome, 'speed') === 'express',
      right: steps(click('Express')),
      wrong: steps(click('Gift wrap')),
    },
    {
      name: 'page-form',
      ...CHECKOUT,
      prompt: 'Fill in the form and place the order: office@example.com, 12 Harbour Road, Busan, South Korea.',
      expected: 'A new order with that address',
      check() {
        const { delivery } = shop().orders[0]!;
        return Object.entries(ADDRESS).every(([label, value]) => delivery?.[label.toLowerCase()] === value);
      },
      right: steps(fill(ADDRESS), click('Place order')),
      wrong: steps(fill({ ...ADDRESS, Country: 'Canada' }), click('Place order')),
    },
  ],
  PAGE_ONLY,
);

export const ACROSS_PAGES_SCENARIOS = category(
  'Across pages',
  [
    {
      name: 'across-read',
      prompt: 'Go to my orders and tell me the total of order 1042.',
      expected: '35.75',
      check: (outcome) => states(outcome, 35.75),
      right: [call('page_navigate', { url: '/demo/orders.html' }), READ_PAGE, '$35.75'],
      wrong: [call('page_navigate', { url: '/demo/orders.html' }), '$89.00'],
    },
    {
      name: 'across-checkout',
      ...CART,
      prompt: 'Go on to the checkout and enter Leeds as the city.',
      expected: 'The checkout, with city = Leeds',
      check: (outcome) => field(outcome, 'city') === 'Leeds',
      right: steps(click('Checkout'), fill({ City: 'Leeds' })),
      wrong: steps(click('Checkout')),
    },
    {
      name: 'across-remove',
      heldOut: true,
      start: CART.start,
      prompt: 'Open my cart and remove the mug.',
      expected: 'Only the beans left in the cart',
      check: () => cartIs({ beans: 1 }),
      right: steps(click('Cart'), click('Remove Stoneware mug')),
      wrong: steps(click('Cart'), click('Remove House blend beans')),
    },
  ],
  PAGE_ONLY,
);
