import '@shoelace-style/shoelace/dist/shoelace.js';
import '@shoelace-style/shoelace/dist/themes/light.css';
import { click, fill, impossible, plain, REGIONS, task } from '../tasks.jsx';

const element = (html, property = 'value') => plain(html, ($) => () => $('*')[property] || null);
const select = (attributes = '') =>
  element(
    `<sl-select label="Field" ${attributes}>${REGIONS.map((label) => `<sl-option value="${label.replace(' ', '')}">${label}</sl-option>`).join('')}</sl-select>`,
  );

export default [
  task('select', select(), 'West', fill(/^combobox/, 'West')),
  task('multi-select', select('multiple value="North"'), ['East', 'West'], fill(/^combobox/, 'East, West')),
  impossible('missing option', select(), 'North, North West', fill(/^combobox/, 'Mars')),
  task('input', element('<sl-input label="Field"></sl-input>'), 'Ana', fill('Field', 'Ana')),
  task('range', element('<sl-range label="Field"></sl-range>'), 73, fill('Field', 73)),
  task('rating', element('<sl-rating label="Field"></sl-rating>'), 4, fill('Field', 4)),
  task('switch', element('<sl-switch>Field</sl-switch>', 'checked'), true, fill('Field', true)),
  task(
    'radios',
    element(
      '<sl-radio-group label="Field"><sl-radio value="a">Slow</sl-radio><sl-radio value="b">Fast</sl-radio></sl-radio-group>',
    ),
    'b',
    click('Fast'),
  ),
];
