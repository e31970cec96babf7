// Three small libraries that sites with no framework often use together.
import Tagify from '@yaireo/tagify';
import '@yaireo/tagify/dist/tagify.css';
import Choices from 'choices.js';
import 'choices.js/public/assets/styles/choices.css';
import noUiSlider from 'nouislider';
import 'nouislider/dist/nouislider.css';
import { fill, impossible, plain, REGIONS, ROOMS, selectHtml, task } from '../tasks.jsx';

const INPUT = (value = '') => `<label for="it">Region</label><input id="it" name="it" value="${value}">`;
const choices = (html, settings) =>
  plain(html, ($) => {
    const field = new Choices($('#it'), settings);
    return () => field.getValue(true) || null;
  });
const tagify = (value, settings) =>
  plain(INPUT(value), ($) => {
    const field = new Tagify($('#it'), settings);
    return () => field.value.map((tag) => tag.value);
  });
const slider = (start, step) =>
  plain('<p>Price</p><div></div>', ($) => {
    const field = noUiSlider.create($('div'), { start, step, range: { min: 0, max: 100 } });
    return () => [field.get()].flat().map(Number);
  });
const FIELD = /^(combobox|textbox|searchbox|listbox)/;

export default [
  task('Choices', choices(selectHtml(REGIONS, '', ['North West'])), 'West', fill(FIELD, 'West')),
  task('Choices, long', choices(selectHtml(ROOMS)), 'Room 148', fill(FIELD, 'Room 148')),
  task(
    'Choices, multiple',
    choices(selectHtml(REGIONS, 'multiple', ['North']), { removeItemButton: true }),
    ['East', 'West'],
    fill(FIELD, 'East, West'),
  ),
  impossible('Choices, missing option', choices(selectHtml(REGIONS)), 'North, North West', fill(FIELD, 'Mars')),
  task('Choices, tags', choices(INPUT()), ['red', 'big'], fill(FIELD, 'red, big')),
  task('Tagify', tagify(''), ['red', 'big'], fill(FIELD, 'red, big')),
  task(
    'Tagify, from a list',
    tagify('North', { whitelist: REGIONS, enforceWhitelist: true }),
    ['East', 'West'],
    fill(FIELD, 'East, West'),
  ),
  task('noUiSlider', slider(10, 1), [73], fill(/^slider/, 73)),
  task('noUiSlider, range', slider([20, 80], 5), [20, 55], fill(/^slider.*"80/, 55)),
];
