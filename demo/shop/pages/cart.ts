import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { dollars, product, type ProductId } from '../catalog.ts';
import { picture } from '../pictures.ts';
import { lines, setQuantity, shop, totalCents } from '../store.ts';

export const EMPTY_CART = html`<p class="empty">Your cart is empty. <a href="/">Browse the products</a></p>`;

export function cartPage(): TemplateResult {
  const { cart } = shop();
  if (lines(cart).length === 0)
    return html`<h1>Your cart</h1>
      ${EMPTY_CART}`;
  return html`
    <h1>Your cart</h1>
    <ul class="lines card">
      ${repeat(lines(cart), ([id]) => id, line)}
    </ul>
    <div class="row">
      <button @click=${() => document.querySelector<HTMLDialogElement>('#delivery')!.showModal()}>
        Delivery times
      </button>
      <span class="price total">Total ${dollars(totalCents(cart))}</span>
      <a class="button primary" href="/demo/checkout.html">Checkout</a>
    </div>
    <dialog id="delivery" aria-labelledby="delivery-title">
      <h2 id="delivery-title">Delivery times</h2>
      <p>Standard delivery takes 5 days, and express takes 2. Both are free.</p>
      <form method="dialog"><button>Close</button></form>
    </dialog>
  `;
}

function line([id, quantity]: [ProductId, number]): TemplateResult {
  const { name, cents, stock } = product(id);

  function onChange(event: Event): void {
    const input = event.target as HTMLInputElement;
    if (input.reportValidity()) setQuantity(id, input.valueAsNumber);
  }

  return html`<li>
    ${picture(id)}
    <b>${name}</b>
    <input
      type="number"
      aria-label="Quantity of ${name}"
      required
      min="1"
      max=${stock}
      .value=${live(String(quantity))}
      @change=${onChange}
    />
    <span class="amount">${dollars(cents * quantity)}</span>
    <button aria-label="Remove ${name}" @click=${() => setQuantity(id, 0)}>Remove</button>
  </li>`;
}
