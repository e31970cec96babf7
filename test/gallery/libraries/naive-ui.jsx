import naive from 'naive-ui';
import { click, fill, impossible, isoDate, task, vueIn } from '../tasks.jsx';

const app = vueIn(naive);
const field = (tag, attributes, initial, read) =>
  app(`<n-form-item label="Field"><${tag} v-model:value="value" ${attributes} /></n-form-item>`, initial, read);
const FIELD = /^(combobox|textbox|button)/;

export default [
  task('select', field('n-select', ':options="options(REGIONS)"', 'North West'), 'West', fill(FIELD, 'West')),
  task(
    'searchable select',
    field('n-select', ':options="options(ROOMS)" filterable'),
    'Room 148',
    fill(FIELD, 'Room 148'),
  ),
  task('virtual select', field('n-select', ':options="options(ROOMS)"'), 'Room 48', fill(FIELD, 'Room 48')),
  task(
    'multi-select',
    field('n-select', ':options="options(REGIONS)" multiple', ['North']),
    ['East', 'West'],
    fill(FIELD, 'East, West'),
  ),
  impossible(
    'missing option',
    field('n-select', ':options="options(REGIONS)" filterable'),
    'North, North West',
    fill(FIELD, 'Mars'),
  ),
  task('date', field('n-date-picker', '', null, isoDate), '2031-04-09', fill(/^textbox/, '2031-04-09')),
  task('slider', field('n-slider', '', 10), 73, fill(/^slider/, 73)),
  task('switch', field('n-switch', '', false), true, fill(/^switch/, true)),
  task('number', field('n-input-number', ''), 12, fill(/^textbox/, 12)),
  task(
    'tabs',
    app('<n-tabs v-model:value="value"><n-tab v-for="name in REGIONS" :name="name" /></n-tabs>', 'North'),
    'East',
    click('East'),
  ),
];
