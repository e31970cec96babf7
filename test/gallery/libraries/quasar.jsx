import * as components from 'quasar/dist/quasar.client.js';
import 'quasar/dist/quasar.css';
import { click, fill, impossible, task, vueIn } from '../tasks.jsx';

const app = vueIn((application) => application.use(components.Quasar, { components }));
const field = (tag, attributes, initial) => app(`<${tag} label="Field" v-model="value" ${attributes} />`, initial);

export default [
  task('select', field('q-select', ':options="REGIONS"', 'North West'), 'West', fill(/^combobox/, 'West')),
  task('virtual select', field('q-select', ':options="ROOMS"'), 'Room 48', fill(/^combobox/, 'Room 48')),
  task(
    'multi-select',
    field('q-select', ':options="REGIONS" multiple use-chips', ['North']),
    ['East', 'West'],
    fill(/^combobox/, 'East, West'),
  ),
  impossible('missing option', field('q-select', ':options="REGIONS"'), 'North, North West', fill(/^combobox/, 'Mars')),
  task(
    'tags',
    field('q-select', 'multiple use-chips use-input new-value-mode="add-unique"', ['old']),
    ['red', 'big'],
    fill(/^combobox/, 'red, big'),
  ),
  task('mask', field('q-input', 'mask="(###) ###-####"', ''), '(202) 555-0143', fill(/^textbox/, '2025550143')),
  task('calendar', app('<q-date v-model="value" />', '2031/04/01'), '2031/04/09', click(/^button 9\b/)),
  task('slider', app('<q-slider v-model="value" />', 10), 73, fill(/^slider/, 73)),
  task('switch', field('q-toggle', '', false), true, fill(/^switch/, true)),
];
