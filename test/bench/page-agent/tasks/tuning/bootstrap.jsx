import { Modal } from 'bootstrap';
import 'bootstrap/dist/css/bootstrap.css';
import flatpickr from 'flatpickr';
import 'flatpickr/dist/flatpickr.css';
import TomSelect from 'tom-select';
import 'tom-select/dist/css/tom-select.bootstrap5.css';
import { plain } from '../../../../gallery/tasks.jsx';

const check = (type, name, label) =>
  `<label class="form-check"><input class="form-check-input" type="${type}" name="${name}" value="${label}"> ${label}</label>`;

const pizza = plain(
  `<h1>Your pizza</h1><form>
   <fieldset><legend>Size</legend>${['Small', 'Medium', 'Large'].map((label) => check('radio', 'size', label)).join('')}</fieldset>
   <fieldset><legend>Toppings</legend>${['Olives', 'Mushrooms', 'Onions', 'Peppers'].map((label) => check('checkbox', 'topping', label)).join('')}</fieldset></form>`,
  ($) => () => [...new FormData($('form')).values()],
);

const folders = plain(
  `<h1>Folders</h1><ul><li>Receipts</li><li>Travel</li></ul>
   <button class="btn btn-primary" data-bs-toggle="modal" data-bs-target=".modal">New folder</button>
   <div class="modal" tabindex="-1"><div class="modal-dialog"><form class="modal-content">
     <div class="modal-body"><label>Folder name <input class="form-control" required></label></div>
     <div class="modal-footer"><button type="button" class="btn" data-bs-dismiss="modal">Cancel</button><button class="btn btn-primary">Create</button></div>
   </form></div></div>`,
  ($) => {
    $('form').onsubmit = (event) => {
      event.preventDefault();
      $('ul').append(Object.assign(document.createElement('li'), { textContent: $('input').value }));
      Modal.getInstance($('.modal')).hide();
    };
    return () => Array.from($('ul').children, ({ textContent }) => textContent);
  },
);

const ticket = plain(
  `<h1>Ticket 88</h1><label for="team">Team</label>
   <select id="team">${['Support', 'Billing', 'Security', 'Sales'].map((team) => `<option>${team}</option>`).join('')}</select>
   <label class="mt-3">Due date <input id="due" class="form-control"></label>`,
  ($) => {
    const team = new TomSelect($('#team'));
    flatpickr($('#due'));
    return () => [team.getValue(), $('#due').value];
  },
);

const search = plain(
  `<h1>Library</h1><form class="input-group"><input type="search" class="form-control" placeholder="Title or author"><button class="btn btn-primary">Search</button></form><p></p>`,
  ($) => {
    let query;
    $('form').onsubmit = (event) => {
      event.preventDefault();
      query = $('input').value.toLowerCase();
      $('p').textContent = `3 books match “${query}”.`;
    };
    return () => query;
  },
);

export default [
  {
    name: 'bootstrap-choices',
    prompt: 'I want a large one with olives and onions.',
    mount: pizza,
    wanted: ['Large', 'Olives', 'Onions'],
  },
  {
    name: 'bootstrap-modal',
    prompt: 'Make a folder called Taxes.',
    mount: folders,
    wanted: ['Receipts', 'Travel', 'Taxes'],
  },
  {
    name: 'bootstrap-team',
    prompt: 'Give this ticket to the Security team, due 2031-06-02.',
    mount: ticket,
    wanted: ['Security', '2031-06-02'],
  },
  { name: 'bootstrap-search', prompt: 'Search the library for volcanoes.', mount: search, wanted: 'volcanoes' },
];
