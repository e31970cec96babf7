import ElementPlus from 'element-plus';
import 'element-plus/dist/index.css';
import { click, fill, impossible, task, vueIn } from '../tasks.jsx';

const app = vueIn(ElementPlus);
const field = (tag, attributes, initial) =>
  app(`<el-form-item label="Field"><${tag} v-model="value" ${attributes} /></el-form-item>`, initial);

export default [
  task('select', field('el-select', ':options="options(REGIONS)"', 'North West'), 'West', fill(/^combobox/, 'West')),
  task(
    'searchable select',
    field('el-select', ':options="options(ROOMS)" filterable'),
    'Room 148',
    fill(/^combobox/, 'Room 148'),
  ),
  task('virtual select', field('el-select-v2', ':options="options(ROOMS)"'), 'Room 48', fill(/^combobox/, 'Room 48')),
  task(
    'multi-select',
    field('el-select', ':options="options(REGIONS)" multiple', ['North']),
    ['East', 'West'],
    fill(/^combobox/, 'East, West'),
  ),
  impossible(
    'missing option',
    field('el-select', ':options="options(REGIONS)" filterable'),
    'North, North West',
    fill(/^combobox/, 'Mars'),
  ),
  task('tags', field('el-input-tag', '', ['old']), ['red', 'big'], fill(/^(textbox|combobox)/, 'red, big')),
  task(
    'date',
    field('el-date-picker', 'value-format="YYYY-MM-DD"'),
    '2031-04-09',
    fill(/^(textbox|combobox)/, '2031-04-09'),
  ),
  task(
    'time',
    field('el-time-picker', 'format="HH:mm" value-format="HH:mm"'),
    '18:30',
    fill(/^(textbox|combobox)/, '18:30'),
  ),
  task('slider', field('el-slider', '', 10), 73, fill(/^slider/, 73)),
  task('switch', field('el-switch', '', false), true, fill(/^switch/, true)),
  task('number', field('el-input-number', ''), 12, fill(/^spinbutton/, 12)),
  task('segments', field('el-segmented', ':options="REGIONS"', 'North'), 'East', click('East')),
];
