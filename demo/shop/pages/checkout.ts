import { html, type TemplateResult } from 'lit';
import { dollars } from '../catalog.ts';
import { describeItems, lines, placeOrder, shop, totalCents } from '../store.ts';
import { EMPTY_CART } from './cart.ts';

const COUNTRIES = ['United States', 'Canada', 'Germany', 'South Korea', 'United Kingdom'];

export function checkoutPage(redraw: () => void): () => TemplateResult {
  let placed: number | undefined;

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    placed = placeOrder(Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>);
    redraw();
  }

  return () => {
    if (placed) {
      return html`<h1>Thank you</h1>
        <p class="empty" role="status">Order ${placed} is placed. <a href="/demo/orders.html">See your orders</a></p>`;
    }
    return html`<h1>Checkout</h1>
      ${lines(shop().cart).length > 0 ? form(onSubmit) : EMPTY_CART}`;
  };
}

function form(onSubmit: (event: SubmitEvent) => void): TemplateResult {
  const { cart } = shop();
  return html`<form class="columns" @submit=${onSubmit}>
    <div class="card fields">
      <label>Email <input type="email" name="email" required /></label>
      <label>Street <input name="street" required /></label>
      <label>City <input name="city" required /></label>
      <label
        >Country
        <select name="country">
          ${COUNTRIES.map((name) => html`<option>${name}</option>`)}
        </select></label
      >
      <fieldset>
        <legend>Delivery</legend>
        <label class="choice"><input type="radio" name="speed" value="standard" checked /> Standard</label>
        <label class="choice"><input type="radio" name="speed" value="express" /> Express</label>
      </fieldset>
      <label class="choice"><input type="checkbox" name="gift" /> Gift wrap</label>
    </div>
    <div class="card fields">
      <p>${describeItems(cart)}</p>
      <p class="price">Total ${dollars(totalCents(cart))}</p>
      <!-- The agent can neither read nor operate a private region. -->
      <p class="muted" data-agent-private>Paid with the test card ending in 4242. Nothing is charged or sent.</p>
      <!-- The visitor is asked before the agent acts here, whatever the allowlist says. -->
      <button class="primary" data-agent-confirm>Place order</button>
    </div>
  </form>`;
}
