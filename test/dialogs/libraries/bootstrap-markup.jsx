import { FORM } from './app.jsx';

export const markup = (data) => `
  <button ${data}-toggle="modal" ${data}-target=".modal">Profile</button>
  <div class="modal fade" tabindex="-1"><div class="modal-dialog"><div class="modal-content">${FORM}</div></div></div>
  <span class="dropdown"><button ${data}-toggle="dropdown">Account</button>
    <div class="dropdown-menu"><button class="dropdown-item" id="out">Log out</button></div></span>`;
