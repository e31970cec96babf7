import '@material/web/all.js';
import { click, fill, impossible, plain, REGIONS, ROOMS, task } from '../tasks.jsx';

const element = (html, property = 'value') => plain(html, ($) => () => $('*')[property] || null);
const select = (labels) =>
  element(
    `<md-outlined-select label="Field">${labels.map((label) => `<md-select-option value="${label}"><div slot="headline">${label}</div></md-select-option>`).join('')}</md-outlined-select>`,
  );

export default [
  task('select', select(REGIONS), 'West', fill(/^combobox/, 'West')),
  task('long select', select(ROOMS), 'Room 148', fill(/^combobox/, 'Room 148')),
  impossible('missing option', select(REGIONS), 'North, North West', fill(/^combobox/, 'Mars')),
  task(
    'input',
    element('<md-outlined-text-field label="Field"></md-outlined-text-field>'),
    'Ana',
    fill(/^textbox/, 'Ana'),
  ),
  task('slider', element('<md-slider aria-label="Field"></md-slider>'), 73, fill(/^slider/, 73)),
  task('switch', element('<md-switch aria-label="Field"></md-switch>', 'selected'), true, fill('Field', true)),
  task('chip', element('<md-filter-chip label="Field"></md-filter-chip>', 'selected'), true, click('Field')),
  task(
    'tabs',
    element(
      `<md-tabs>${REGIONS.map((label) => `<md-primary-tab>${label}</md-primary-tab>`).join('')}</md-tabs>`,
      'activeTabIndex',
    ),
    3,
    click('East'),
  ),
];
