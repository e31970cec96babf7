import { createVuetify } from 'vuetify/dist/vuetify.esm.js';
import 'vuetify/dist/vuetify.css';
import { click, fill, impossible, isoDate, task, vueIn } from '../tasks.jsx';

const app = vueIn(createVuetify());
const field = (tag, attributes, initial, read) =>
  app(`<${tag} label="Field" v-model="value" ${attributes} />`, initial, read);

export default [
  task('select', field('v-select', ':items="REGIONS"', 'North'), 'West', fill(/^combobox/, 'West')),
  task('virtual select', field('v-select', ':items="ROOMS"'), 'Room 48', fill(/^combobox/, 'Room 48')),
  task(
    'multi-select',
    field('v-select', ':items="REGIONS" multiple', ['North']),
    ['East', 'West'],
    fill(/^combobox/, 'East, West'),
  ),
  task('autocomplete', field('v-autocomplete', ':items="ROOMS"'), 'Room 148', fill(/^combobox/, 'Room 148')),
  impossible(
    'missing option',
    field('v-autocomplete', ':items="REGIONS"'),
    'North, North West',
    fill(/^combobox/, 'Mars'),
  ),
  task(
    'tags',
    field('v-combobox', 'multiple chips closable-chips', ['old']),
    ['red', 'big'],
    fill(/^combobox/, 'red, big'),
  ),
  task('slider', field('v-slider', ':step="1"', 10), 73, fill(/^slider/, 73)),
  task('switch', field('v-switch', '', false), true, fill('Field', true)),
  task(
    'calendar',
    app('<v-date-picker v-model="value" />', new Date(2031, 3, 1), isoDate),
    '2031-04-09',
    click(/^button.*\b9\b/),
  ),
];
