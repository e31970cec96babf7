import { createFocusTrap } from 'focus-trap';
import { FORM, write } from './app.jsx';

// Plain boxes with no role, so that nothing but their behaviour gives them away.
write(`<button>Profile</button><div hidden>${FORM}</div>
  <button>Account</button><div hidden><button id="out">Log out</button></div>`);
for (const box of document.querySelectorAll('main > div')) {
  const trap = createFocusTrap(box, { onDeactivate: () => (box.hidden = true) });
  box.querySelector('#out')?.addEventListener('click', () => trap.deactivate());
  box.previousElementSibling.onclick = () => {
    box.hidden = false;
    trap.activate();
  };
}
