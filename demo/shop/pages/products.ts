import { html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { CATEGORIES, dollars, searchProducts, type Product } from '../catalog.ts';
import { picture } from '../pictures.ts';
import { quantityOf, setQuantity } from '../store.ts';

export function productsPage(redraw: () => void): () => TemplateResult {
  let filters = new FormData();

  function onInput(event: Event): void {
    filters = new FormData(event.currentTarget as HTMLFormElement);
    redraw();
  }

  return () => {
    const category = filters.get('category');
    const shown = searchProducts(String(filters.get('query') ?? '')).filter(
      (item) => (!category || item.category === category) && (!filters.has('inStock') || item.stock > 0),
    );
    return html`
      <h1>Everything for a slow cup</h1>
      <form class="filters" @input=${onInput} @submit=${(event: Event) => event.preventDefault()}>
        <input type="search" name="query" aria-label="Search" placeholder="Search" />
        <select name="category" aria-label="Category">
          <option value="">All categories</option>
          ${CATEGORIES.map((name) => html`<option>${name}</option>`)}
        </select>
        <label class="choice"><input type="checkbox" name="inStock" /> In stock only</label>
      </form>
      <ul class="products">
        ${repeat(shown, ({ id }) => id, card)}
      </ul>
      ${shown.length === 0 ? html`<p class="empty">No product matches.</p>` : ''}
    `;
  };
}

function card(item: Product): TemplateResult {
  return html`<li>
    <a href="/demo/product.html?id=${item.id}">${picture(item.id)}${item.name}</a>
    <div class="row"><span>${dollars(item.cents)}</span>${addButton(item)}</div>
  </li>`;
}

export function addButton({ id, name, stock }: Product): TemplateResult {
  if (stock === 0) return html`<span class="muted">Sold out</span>`;
  return html`<button
    aria-label="Add ${name} to cart"
    ?disabled=${quantityOf(id) >= stock}
    @click=${() => setQuantity(id, quantityOf(id) + 1)}
  >
    Add
  </button>`;
}
