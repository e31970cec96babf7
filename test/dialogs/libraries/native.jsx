import { FORM, write } from './app.jsx';

write(`<button onclick="document.querySelector('dialog').showModal()">Profile</button>
  <dialog closedby="any" style="margin-left: 40px">${FORM}</dialog>
  <button popovertarget="menu">Account</button>
  <div id="menu" popover style="margin-left: 40px"><button id="out">Log out</button></div>`);
