import { html, type TemplateResult } from 'lit';
import { dollars } from '../catalog.ts';
import { cancelOrder, describeItems, shop, totalCents, type Order } from '../store.ts';

export function ordersPage(redraw: () => void): () => TemplateResult {
  let chosen = 0;

  function confirmCancel(number: number): void {
    chosen = number;
    redraw();
    document.querySelector<HTMLDialogElement>('#cancel')!.showModal();
  }

  function row({ number, date, items, status }: Order): TemplateResult {
    const cancel = html`<button aria-label="Cancel order ${number}" @click=${() => confirmCancel(number)}>
      Cancel
    </button>`;
    return html`<tr>
      <th scope="row">${number}</th>
      <td class="date">${date}</td>
      <td>${describeItems(items)}</td>
      <td class="amount">${dollars(totalCents(items))}</td>
      <td><span class="badge ${status.toLowerCase()}">${status}</span></td>
      <td>${status === 'Processing' ? cancel : ''}</td>
    </tr>`;
  }

  return () => html`
    <h1>Your orders</h1>
    <div class="card scroller orders">
      <table>
        <thead>
          <tr>
            <th>Order</th>
            <th>Date</th>
            <th>Items</th>
            <th class="amount">Total</th>
            <th colspan="2">Status</th>
          </tr>
        </thead>
        <tbody>
          ${shop().orders.map(row)}
        </tbody>
      </table>
    </div>
    <dialog id="cancel" aria-labelledby="cancel-title">
      <h2 id="cancel-title">Cancel order ${chosen}?</h2>
      <p>This cannot be undone.</p>
      <form method="dialog" class="row">
        <button>Keep the order</button>
        <button class="primary" data-agent-confirm @click=${() => cancelOrder(chosen)}>Yes, cancel it</button>
      </form>
    </dialog>
  `;
}
