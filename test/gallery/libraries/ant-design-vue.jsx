import Antd from 'ant-design-vue';
import { click, fill, impossible, task, vueIn } from '../tasks.jsx';

const app = vueIn(Antd);
const field = (tag, attributes, initial, model = 'value') =>
  app(
    `<a-form :model="{}"><a-form-item label="Field" name="it"><${tag} v-model:${model}="value" ${attributes} /></a-form-item></a-form>`,
    initial,
  );
const FIELD = /^(combobox|textbox|spinbutton)/;

export default [
  task('select', field('a-select', ':options="options(REGIONS)"', 'North West'), 'West', fill(FIELD, 'West')),
  task(
    'searchable select',
    field('a-select', ':options="options(ROOMS)" show-search'),
    'Room 148',
    fill(FIELD, 'Room 148'),
  ),
  task(
    'multi-select',
    field('a-select', ':options="options(REGIONS)" mode="multiple"', ['North']),
    ['East', 'West'],
    fill(FIELD, 'East, West'),
  ),
  impossible(
    'missing option',
    field('a-select', ':options="options(REGIONS)" show-search'),
    'North, North West',
    fill(FIELD, 'Mars'),
  ),
  task('tags', field('a-select', 'mode="tags"', []), ['red', 'big'], fill(FIELD, 'red, big')),
  task(
    'date',
    field('a-date-picker', 'format="DD/MM/YYYY" value-format="YYYY-MM-DD"'),
    '2029-04-09',
    fill(FIELD, '2029-04-09'),
  ),
  task('time', field('a-time-picker', 'format="HH:mm" value-format="HH:mm"'), '18:30', fill(FIELD, '18:30')),
  task('number', field('a-input-number', '', 1), 12, fill(FIELD, 12)),
  task('slider', field('a-slider', '', 10), 73, fill(/^slider/, 73)),
  task('switch', field('a-switch', '', false, 'checked'), true, fill(/^switch/, true)),
  task('segments', field('a-segmented', ':options="REGIONS"', 'North'), 'East', click('East')),
];
