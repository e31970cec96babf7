import Buefy from 'buefy';
import 'buefy/dist/css/buefy.css';
import { click, fill, isoDate, task, vueIn } from '../tasks.jsx';

const app = vueIn(Buefy);
const field = (control, initial, read) => app(`<b-field label="Field">${control}</b-field>`, initial, read);
const FIELD = /^(combobox|textbox|spinbutton|select)/;

export default [
  task(
    'select',
    field('<b-select v-model="value"><option v-for="label in REGIONS">{{ label }}</option></b-select>', 'North West'),
    'West',
    fill(FIELD, 'West'),
  ),
  task(
    'autocomplete',
    field('<b-autocomplete :data="ROOMS" @select="value = $event" />'),
    'Room 148',
    fill(FIELD, 'Room 148'),
  ),
  task('tags', field('<b-taginput v-model="value" />', ['old']), ['red', 'big'], fill(FIELD, 'red, big')),
  task('date', field('<b-datepicker v-model="value" />', null, isoDate), '2029-04-09', fill(FIELD, '2029-04-09')),
  task('number', field('<b-numberinput v-model="value" />', 1), 12, fill(FIELD, 12)),
  task('slider', field('<b-slider v-model="value" />', 10), 73, fill(/^slider/, 73)),
  task('switch', app('<b-switch v-model="value">Field</b-switch>', false), true, fill('Field', true)),
  task(
    'tabs',
    app(
      '<b-tabs v-model="value"><b-tab-item v-for="label in REGIONS" :label="label" :value="label" /></b-tabs>',
      'North',
    ),
    'East',
    click('East'),
  ),
];
