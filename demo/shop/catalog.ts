export interface Product {
  id: ProductId;
  name: string;
  category: (typeof CATEGORIES)[number];
  cents: number;
  stock: number;
  about: string;
}

export const PRODUCT_IDS = ['mug', 'kettle', 'grinder', 'beans', 'dripper', 'filters', 'scale', 'press'] as const;
export type ProductId = (typeof PRODUCT_IDS)[number];

export const CATEGORIES = ['Brewing', 'Equipment', 'Pantry', 'Tableware'] as const;

const DETAILS: Record<ProductId, [string, Product['category'], cents: number, stock: number, about: string]> = {
  mug: ['Stoneware mug', 'Tableware', 1800, 40, 'Glazed by hand. Holds 350 ml.'],
  kettle: ['Gooseneck kettle', 'Equipment', 6400, 3, 'A slow, steady pour. Holds 900 ml.'],
  grinder: ['Hand grinder', 'Equipment', 8900, 12, 'Steel burrs with 36 settings.'],
  beans: ['House blend beans', 'Pantry', 1450, 80, 'Cocoa and plum, in a 250 g bag.'],
  dripper: ['Ceramic dripper', 'Brewing', 2600, 25, 'Brews one or two cups.'],
  filters: ['Paper filters', 'Pantry', 675, 200, 'Unbleached, in a box of 100.'],
  scale: ['Brew scale', 'Equipment', 4200, 0, 'Weighs to 0.1 g, with a timer.'],
  press: ['French press', 'Brewing', 3800, 9, 'Double-walled glass, for four cups.'],
};

export function product(id: ProductId): Product {
  const [name, category, cents, stock, about] = DETAILS[id];
  return { id, name, category, cents, stock, about };
}

export const PRODUCTS = PRODUCT_IDS.map(product);

/** Products that have the most of the query's words, singular or plural. An empty query finds everything. */
export function searchProducts(query: string): Product[] {
  const words = (query.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).map((word) => word.replace(/(?<=..)e?s$/, ''));
  if (words.length === 0) return PRODUCTS;
  const scores = PRODUCTS.map(({ name, category }) => {
    const known = `${name} ${category}`.toLowerCase().split(' ');
    return words.filter((word) => known.some((other) => other.startsWith(word))).length;
  });
  const best = Math.max(1, ...scores);
  return PRODUCTS.filter((_, index) => scores[index] === best);
}

export function dollars(cents: number): string {
  return (cents / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD' });
}
