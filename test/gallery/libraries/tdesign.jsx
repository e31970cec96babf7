import TDesign from 'tdesign-vue-next';
import 'tdesign-vue-next/dist/tdesign.css';
import { click, fill, gap, impossible, task, vueIn } from '../tasks.jsx';

const app = vueIn(TDesign);
const field = (tag, attributes, initial) =>
  app(`<p>Field</p><${tag} v-model="value" placeholder="Choose" ${attributes} />`, initial);
const FIELD = /^(combobox|textbox|spinbutton)/;

export default [
  task('select', field('t-select', ':options="options(REGIONS)"', 'North West'), 'West', fill(FIELD, 'West')),
  task(
    'searchable select',
    field('t-select', ':options="options(ROOMS)" filterable'),
    'Room 148',
    fill(FIELD, 'Room 148'),
  ),
  task(
    'multi-select',
    field('t-select', ':options="options(REGIONS)" multiple filterable', ['North']),
    ['East', 'West'],
    fill(FIELD, 'East, West'),
  ),
  gap(
    impossible(
      'missing option',
      field('t-select', ':options="options(REGIONS)" filterable'),
      'North, North West',
      fill(FIELD, 'Mars'),
    ),
  ),
  task('tags', field('t-tag-input', '', ['old']), ['red', 'big'], fill(FIELD, 'red, big')),
  task('date', field('t-date-picker', 'allow-input'), '2029-04-09', fill(FIELD, '2029-04-09')),
  task('number', field('t-input-number', '', 1), 12, fill(FIELD, 12)),
  gap(task('slider', field('t-slider', '', 10), 73, fill(/^(slider|draggable)/, 73))),
  task('radio buttons', field('t-radio-group', 'theme="button" :options="REGIONS"', 'North'), 'East', click('East')),
];
