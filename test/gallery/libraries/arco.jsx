import Arco from '@arco-design/web-vue';
import '@arco-design/web-vue/dist/arco.css';
import { click, fill, gap, impossible, task, vueIn } from '../tasks.jsx';

const app = vueIn(Arco);
const field = (tag, attributes, initial) =>
  app(`<p>Field</p><${tag} v-model="value" placeholder="Choose" ${attributes} />`, initial);
const FIELD = /^(combobox|textbox|spinbutton|button (North|Choose))/;

export default [
  task('select', field('a-select', ':options="REGIONS"', 'North West'), 'West', fill(FIELD, 'West')),
  task('searchable select', field('a-select', ':options="ROOMS" allow-search'), 'Room 148', fill(FIELD, 'Room 148')),
  task(
    'virtual select',
    field('a-select', ':options="ROOMS" :virtual-list-props="{ height: 200 }"'),
    'Room 48',
    fill(FIELD, 'Room 48'),
  ),
  task(
    'multi-select',
    field('a-select', ':options="REGIONS" multiple', ['North']),
    ['East', 'West'],
    fill(FIELD, 'East, West'),
  ),
  impossible(
    'missing option',
    field('a-select', ':options="REGIONS" allow-search'),
    'no option was chosen',
    fill(FIELD, 'Mars'),
  ),
  gap(task('tags', field('a-input-tag', '', ['old']), ['red', 'big'], fill(FIELD, 'red, big'))),
  task('date', field('a-date-picker', ''), '2031-04-09', fill(FIELD, '2031-04-09')),
  task('number', field('a-input-number', ''), 12, fill(FIELD, 12)),
  task('slider', field('a-slider', '', 10), 73, fill(/^slider/, 73)),
  task('switch', field('a-switch', '', false), true, fill(/^switch/, true)),
  task('radio buttons', field('a-radio-group', 'type="button" :options="REGIONS"', 'North'), 'East', click('East')),
];
