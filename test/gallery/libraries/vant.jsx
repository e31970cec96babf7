import Vant, { Locale } from 'vant';
import english from 'vant/es/locale/lang/en-US.mjs';
import 'vant/lib/index.css';
import { click, fill, gap, isoDate, REGIONS, task, vueIn } from '../tasks.jsx';

Locale.use('en-US', english);

const CHOICES = REGIONS.map((text) => ({ text, value: text }));
const app = vueIn((vue) => Object.assign(vue.use(Vant).config.globalProperties, { CHOICES }));
/** A read-only field that opens a sheet, which is how this library's pickers are used. */
const sheet = (text, content, read) =>
  app(
    `<van-field :model-value="${text}" is-link readonly label="Field" placeholder="Choose" @click="value.isOpen = true" />${content}`,
    { isOpen: false, chosen: null },
    ({ chosen }) => read(chosen),
  );

export default [
  task('text', app('<van-field v-model="value" label="Field" clearable />', 'Old'), 'Ana', fill(/^textbox/, 'Ana')),
  task('stepper', app('<van-stepper v-model="value" />', 1, Number), 12, fill(/^(spinbutton|textbox)/, 12)),
  task('slider', app('<van-slider v-model="value" />', 10), 73, fill(/^slider/, 73)),
  task('switch', app('<van-switch v-model="value" />', false), true, fill(/^switch/, true)),
  task('checkbox', app('<van-checkbox v-model="value">Field</van-checkbox>', false), true, fill('Field', true)),
  task(
    'radio',
    app(
      '<van-radio-group v-model="value"><van-radio v-for="name in REGIONS" :name="name">{{ name }}</van-radio></van-radio-group>',
      'North',
    ),
    'East',
    fill('East', true),
  ),
  task(
    'tabs',
    app(
      '<van-tabs v-model:active="value"><van-tab v-for="name in REGIONS" :name="name" :title="name" /></van-tabs>',
      'North',
    ),
    'East',
    click('East'),
  ),
  gap(
    task(
      'menu',
      app('<van-dropdown-menu><van-dropdown-item v-model="value" :options="CHOICES" /></van-dropdown-menu>', 'North'),
      'East',
      click('North'),
      click('East'),
    ),
  ),
  task(
    'picker',
    sheet(
      'value.chosen',
      `<van-popup v-model:show="value.isOpen" position="bottom"><van-picker :columns="CHOICES" @cancel="value.isOpen = false" @confirm="value = { isOpen: false, chosen: $event.selectedValues[0] }" /></van-popup>`,
      (chosen) => chosen,
    ),
    'South',
    fill(/^textbox/, 'South'),
  ),
  task(
    'calendar',
    sheet(
      'value.chosen?.toDateString()',
      `<van-calendar v-model:show="value.isOpen" :min-date="new Date(2029, 2, 1)" :max-date="new Date(2029, 5, 1)" @confirm="value = { isOpen: false, chosen: $event }" />`,
      isoDate,
    ),
    '2029-04-09',
    fill(/^textbox/, '2029-04-09'),
  ),
];
