// Each library draws the same small application: a dialog with a form, and a menu. `window.site` holds its state.
import { createRoot } from 'react-dom/client';

export const site = (window.site = { saved: [], chosen: [] });

export function save(event) {
  event.preventDefault();
  site.saved.push(new FormData(event.target).get('name'));
}

export const choose = () => site.chosen.push('Log out');

export const FORM = '<form><label>Name <input name="name" value="Ada"></label><button>Save</button></form>';

export const Form = () => (
  <form onSubmit={save}>
    <label>
      Name <input name="name" defaultValue="Ada" />
    </label>
    <button>Save</button>
  </form>
);

export const BOX = { position: 'fixed', top: 100, left: 40, padding: 20, background: 'white', zIndex: 11 };
export const BACKDROP = { position: 'fixed', inset: 0, background: '#0006', zIndex: 10 };

/** React owns the chat too, and renders it inside the root that libraries hide or make inert. */
export function render(app) {
  const layout = new URLSearchParams(location.search).get('layout');
  createRoot(document.querySelector('main')).render(
    <>
      {app}
      <agent-chat endpoint="/api" allow="page.read page.guide" ask="page.act" layout={layout} />
    </>,
  );
}

export function write(html) {
  const layout = new URLSearchParams(location.search).get('layout');
  document.querySelector('main').innerHTML = html;
  const chat = `<agent-chat endpoint="/api" allow="page.read page.guide" ask="page.act" layout="${layout}"></agent-chat>`;
  document.body.insertAdjacentHTML('beforeend', chat);
  document.querySelector('form')?.addEventListener('submit', save);
  document.querySelector('#out')?.addEventListener('click', choose);
}
