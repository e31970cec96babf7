// Stands in for a shop's backend. Like the chats, it is shared by all tabs and outlasts a restart.
import { product, type ProductId } from './catalog.ts';
import { stored } from '../stored.ts';

export type Cart = Partial<Record<ProductId, number>>;

export interface Order {
  number: number;
  date: string;
  items: Cart;
  status: 'Processing' | 'Shipped' | 'Delivered' | 'Cancelled';
  /** The checkout form, as it was submitted. */
  delivery?: Record<string, string>;
}

export interface ShopState {
  cart: Cart;
  orders: Order[];
  reviews: { product: ProductId; stars: number; text: string }[];
}

const INITIAL: ShopState = {
  cart: {},
  orders: [
    { number: 1043, date: '2026-11-24', items: { grinder: 1 }, status: 'Processing' },
    { number: 1042, date: '2026-11-23', items: { beans: 2, filters: 1 }, status: 'Processing' },
    { number: 1037, date: '2026-11-16', items: { dripper: 1 }, status: 'Shipped' },
    { number: 1021, date: '2026-10-02', items: { mug: 4 }, status: 'Delivered' },
  ],
  reviews: [
    { product: 'mug', stars: 5, text: 'Keeps coffee warm, and survives the dishwasher.' },
    { product: 'kettle', stars: 4, text: 'Pours beautifully. It takes 7 minutes to boil.' },
    { product: 'grinder', stars: 5, text: 'An even grind, from espresso to cold brew.' },
    { product: 'beans', stars: 4, text: 'Sweet and round. Best in the first month.' },
  ],
};

/** The evaluation, and the pages in its frame, have a shop of their own, so the visitor's is never touched. */
function storage(): Storage {
  return frameElement || location.pathname.startsWith('/demo/evaluation') ? sessionStorage : localStorage;
}

const state = stored('shop', INITIAL, storage);

export const { read: shop, onChange: onShopChange } = state;

/** Whatever is left out goes back to how it starts. */
export function resetShop(start: Partial<ShopState> = {}): void {
  state.write(start);
}

function update(change: Partial<ShopState>): void {
  state.write({ ...shop(), ...change });
}

export function lines(cart: Cart): [ProductId, number][] {
  return Object.entries(cart) as [ProductId, number][];
}

export function totalCents(cart: Cart): number {
  return lines(cart).reduce((sum, [id, quantity]) => sum + product(id).cents * quantity, 0);
}

export function describeItems(cart: Cart): string {
  return lines(cart)
    .map(([id, quantity]) => `${quantity} × ${product(id).name}`)
    .join(', ');
}

export function quantityOf(id: ProductId): number {
  return shop().cart[id] ?? 0;
}

export function setQuantity(id: ProductId, quantity: number): void {
  const { name, stock } = product(id);
  if (quantity > stock) {
    const room = stock - quantityOf(id);
    throw new Error(stock ? `Not enough in stock. You can add at most ${room} of ${name}.` : `${name} is sold out.`);
  }
  const cart = { ...shop().cart, [id]: quantity };
  if (quantity === 0) delete cart[id];
  update({ cart });
}

export function placeOrder(delivery: Record<string, string>): number {
  const { cart, orders } = shop();
  const number = Math.max(1000, ...orders.map((order) => order.number)) + 1;
  const date = new Date().toISOString().slice(0, 10);
  update({ cart: {}, orders: [{ number, date, items: cart, status: 'Processing', delivery }, ...orders] });
  return number;
}

/** Throws, saying why, unless the order exists and can still be cancelled. */
export function cancellableOrder(number: number): Order {
  const { orders } = shop();
  const order = orders.find((other) => other.number === number);
  if (!order) throw new Error(`There is no order ${number}. Call list_orders to find the right number.`);
  if (order.status !== 'Processing') throw new Error(`Order ${number} is already ${order.status.toLowerCase()}.`);
  return order;
}

export function cancelOrder(number: number): void {
  const cancelled: Order = { ...cancellableOrder(number), status: 'Cancelled' };
  update({ orders: shop().orders.map((order) => (order.number === number ? cancelled : order)) });
}
