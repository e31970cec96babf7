import 'bootstrap';
import 'bootstrap/dist/css/bootstrap.css';
import jQuery from 'jquery';
import addSelect2 from 'select2';
import 'select2/dist/css/select2.css';
import TomSelect from 'tom-select';
import 'tom-select/dist/css/tom-select.bootstrap5.css';
import { click, fill, impossible, plain, REGIONS, ROOMS, searchRegions, selectHtml, task } from '../tasks.jsx';

addSelect2(window, jQuery);

const chosenIn = (select) => () =>
  select.multiple ? Array.from(select.selectedOptions, ({ value }) => value) : select.value || null;
const select2 = (html, settings) =>
  plain(html, ($) => (jQuery($('select')).select2({ placeholder: 'Choose', ...settings }), chosenIn($('select'))));
const tom = (html, settings) => plain(html, ($) => (new TomSelect($('select'), settings), chosenIn($('select'))));
const load = (words, give) => searchRegions(words).then((found) => give(found.map((text) => ({ text, value: text }))));
const MODAL = `<button class="btn" data-bs-toggle="modal" data-bs-target=".modal">Move</button>
  <div class="modal fade" tabindex="-1"><div class="modal-dialog"><div class="modal-content p-5">${selectHtml(REGIONS, 'multiple')}</div></div></div>`;

export default [
  task('Select2', select2(selectHtml(ROOMS)), 'Room 148', fill('Region', 'Room 148')),
  task(
    'Select2, multiple',
    select2(selectHtml(REGIONS, 'multiple', ['North'])),
    ['East', 'West'],
    fill(/^combobox/, 'East, West'),
  ),
  impossible('Select2, missing option', select2(selectHtml(REGIONS)), 'North, North West', fill('Region', 'Mars')),
  task('Tom Select', tom(selectHtml(REGIONS, '', ['North'])), 'West', fill('Region', 'West')),
  task('Tom Select, beyond its first fifty', tom(selectHtml(ROOMS)), 'Room 148', fill('Region', 'Room 148')),
  task(
    'Tom Select, multiple',
    tom(selectHtml(REGIONS, 'multiple', ['North'])),
    ['East', 'West'],
    fill('Region', 'East, West'),
  ),
  task(
    'Tom Select, new tags',
    tom(selectHtml([], 'multiple'), { create: true }),
    ['red', 'big'],
    fill('Region', 'red, big'),
  ),
  task('Tom Select, slow', tom(selectHtml([]), { load }), 'West', fill('Region', 'West')),
  task('Tom Select in a modal', tom(MODAL), ['East', 'West'], click('Move'), fill('Region', 'East, West')),
];
