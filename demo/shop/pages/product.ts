import { html, type TemplateResult } from 'lit';
import { tabs } from '../../tabs.ts';
import { dollars, PRODUCTS, type ProductId } from '../catalog.ts';
import { picture } from '../pictures.ts';
import { shop } from '../store.ts';
import { addButton } from './products.ts';

export function productPage(redraw: () => void): () => TemplateResult {
  const item = PRODUCTS.find(({ id }) => id === new URLSearchParams(location.search).get('id'));
  if (!item) return () => html`<h1>No such product</h1>`;
  document.title = document.title.replace('Product', item.name);
  let tab = location.hash === '#reviews' ? 'Reviews' : 'Details';

  function select(name: string): void {
    tab = name;
    redraw();
  }

  return () => {
    const panels = {
      Details: html`<p>${item.about}</p>`,
      Reviews: reviews(item.id),
      Returns: html`<p>Send it back within 45 days for a full refund.</p>`,
    };
    return html`<div class="columns">
      ${picture(item.id)}
      <section>
        <h1>${item.name}</h1>
        <div class="row"><span class="price">${dollars(item.cents)}</span>${addButton(item)}</div>
        ${tabs(panels, tab, select)}
      </section>
    </div>`;
  };
}

function reviews(id: ProductId): unknown {
  const found = shop().reviews.filter((review) => review.product === id);
  if (found.length === 0) return html`<p class="muted">No reviews yet.</p>`;
  return found.map(({ stars, text }) => html`<p><b>${stars} out of 5.</b> ${text}</p>`);
}
