// The model reads every description on every request, so each is one short sentence. Results and errors are
// sentences too: they say what is true now, or what to do instead.
import { defineTool, type Tool, type ToolContext } from 'agent-chat-element';
import * as z from 'zod/mini';
import { calculate, DECIMAL, OPERATORS } from './calculate.ts';
import { dollars, product, PRODUCT_IDS, PRODUCTS, searchProducts, type Product, type ProductId } from './catalog.ts';
import { cancellableOrder, cancelOrder, describeItems, quantityOf, setQuantity, shop, totalCents } from './store.ts';

export const INSTRUCTIONS = 'You help visitors of Kiln & Kettle, a coffee shop online.';

/** Allows every tool below. Nothing runs until the allowlist names it. */
export const SHOP_CAPABILITIES = 'products.search cart.* calculate orders.*';

/** After a look-up or a failure, a small model stops unless it is sent on. */
const GO_ON = 'Use the result above.';

const afterFailure: Tool['leadOn'] = ({ failed }) => (failed ? GO_ON : undefined);

const productId = z.enum(PRODUCT_IDS);
// Text, as a JSON number would be rounded on the way. The message has no example, because small models copy it.
const decimal = z
  .string()
  .check(z.refine((text) => DECIMAL.test(text), 'Give a number in digits. Look prices up first'));

export const tools: Tool[] = [
  defineTool({
    name: 'search_products',
    title: 'Search products',
    description: 'Find out how much a product costs, and its stock.',
    capability: 'products.search',
    readOnly: true,
    inputSchema: z.object({ query: z.string() }),
    leadOn: () => GO_ON,
    execute({ query }) {
      const found = searchProducts(query);
      if (found.length > 0) return found.map(describeProduct).join('\n');
      return `Nothing matches. The shop sells:\n${PRODUCTS.map(describeProduct).join('\n')}`;
    },
  }),

  defineTool({
    name: 'add_to_cart',
    title: 'Add to cart',
    description: 'Add a product to the cart.',
    capability: 'cart.write',
    inputSchema: z.object({ product: productId, quantity: z.int().check(z.minimum(1)) }),
    intent: (args) => ({ summary: `Add ${describeItems({ [args.product]: args.quantity })} to the cart` }),
    execute: (args, context) => changeCart(args.product, quantityOf(args.product) + args.quantity, context),
    undo: (args, { memo }) => restoreCart(args.product, memo as CartChange),
    leadOn: afterFailure,
  }),

  defineTool({
    name: 'remove_from_cart',
    title: 'Remove from cart',
    description: 'Remove a product from the cart.',
    capability: 'cart.write',
    inputSchema: z.object({ product: productId }),
    intent: (args) => ({ summary: `Remove ${product(args.product).name} from the cart` }),
    execute(args, context) {
      if (!quantityOf(args.product)) throw new Error(`That is not in the cart. ${describeCart()}`);
      return changeCart(args.product, 0, context);
    },
    undo: (args, { memo }) => restoreCart(args.product, memo as CartChange),
  }),

  defineTool({
    name: 'view_cart',
    title: 'View cart',
    description: 'Show what is in the cart, and its total.',
    capability: 'cart.read',
    readOnly: true,
    inputSchema: z.object({}),
    execute: describeCart,
  }),

  defineTool({
    name: 'calculate',
    title: 'Calculate',
    description: 'Do exact arithmetic on two numbers that the visitor gives.',
    readOnly: true,
    inputSchema: z.object({ a: decimal, operator: z.enum(OPERATORS), b: decimal }),
    execute: ({ a, operator, b }) => calculate(a, operator, b),
  }),

  defineTool({
    name: 'list_orders',
    title: 'List orders',
    description: 'Find out the number, products and status of each order.',
    capability: 'orders.read',
    readOnly: true,
    inputSchema: z.object({}),
    leadOn: () => GO_ON,
    execute: () =>
      shop()
        .orders.map(({ number, items, status }) => `Order ${number}: ${describeItems(items)}. ${status}.`)
        .join('\n'),
  }),

  defineTool({
    name: 'cancel_order',
    title: 'Cancel order',
    description: 'Cancel an order by its number.',
    capability: 'orders.cancel',
    destructive: true,
    inputSchema: z.object({ number: z.int() }),
    // Throwing here spares the visitor a question about an order that cannot be cancelled.
    intent: ({ number }) => ({ summary: `Cancel order ${number} (${describeItems(cancellableOrder(number).items)})` }),
    leadOn: afterFailure,
    execute({ number }) {
      cancelOrder(number);
      return `Order ${number} is cancelled.`;
    },
  }),
];

interface CartChange {
  before: number;
  after: number;
}

function changeCart(id: ProductId, quantity: number, { saveForUndo }: ToolContext): string {
  const change: CartChange = { before: quantityOf(id), after: quantity };
  setQuantity(id, quantity);
  saveForUndo(change);
  return `The cart was changed as asked. ${describeCart()}`;
}

function restoreCart(id: ProductId, { before, after }: CartChange): void {
  if (quantityOf(id) !== after) throw new Error('The cart has changed since.');
  setQuantity(id, before);
}

function describeCart(): string {
  const { cart } = shop();
  const items = describeItems(cart);
  return items ? `The cart has ${items}. Total: ${dollars(totalCents(cart))}.` : 'The cart is empty.';
}

function describeProduct({ name, cents, stock }: Product): string {
  return `${name}: ${dollars(cents)}, ${stock ? `${stock} in stock` : 'sold out'}.`;
}
