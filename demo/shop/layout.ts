import { html, render, type TemplateResult } from 'lit';
import { cartPage } from './pages/cart.ts';
import { checkoutPage } from './pages/checkout.ts';
import { ordersPage } from './pages/orders.ts';
import { productPage } from './pages/product.ts';
import { productsPage } from './pages/products.ts';
import { lines, onShopChange, shop } from './store.ts';

/** Each page is given a way to draw itself again, and returns its template. */
const PAGES: Record<string, (redraw: () => void) => () => TemplateResult> = {
  products: productsPage,
  product: productPage,
  cart: () => cartPage,
  checkout: checkoutPage,
  orders: ordersPage,
};

export function showShop(root: HTMLElement): void {
  // A help page is written out in its HTML, so that it can be indexed and read without running a script.
  const written = root.querySelector('main');
  const page = written ? undefined : PAGES[root.dataset.page!]!(draw);

  function draw(): void {
    const count = lines(shop().cart).reduce((sum, [, quantity]) => sum + quantity, 0);
    render(
      html`
        <header>
          <span class="brand">Kiln &amp; Kettle</span>
          <nav>
            ${link('/', 'Products')} ${link('/demo/orders.html', 'Orders')}
            ${link('/demo/cart.html', html`Cart <span class="count">${count}</span>`)} ${link('/demo/help/', 'Help')}
          </nav>
        </header>
        ${page && html`<main>${page()}</main>`}
      `,
      root,
      { renderBefore: written },
    );
  }

  onShopChange(draw);
  draw();
}

function link(path: string, label: unknown): TemplateResult {
  return html`<a href=${path} aria-current=${location.pathname === path ? 'page' : 'false'}>${label}</a>`;
}
