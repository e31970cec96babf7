import * as components from 'quasar/dist/quasar.client.js';
import 'quasar/dist/quasar.css';
import { vueIn } from '../../../../gallery/tasks.jsx';

const app = vueIn((application) => application.use(components.Quasar, { components }));

const region = app(
  `<h4>Region</h4>
   <q-select label="Currency" v-model="value.currency" :options="['Dollar', 'Euro', 'Pound', 'Yen']" />
   <q-toggle label="Show prices with tax" v-model="value.tax" />`,
  { currency: 'Dollar', tax: false },
);

const report = app(
  `<h4>Annual report</h4><q-btn label="Print" /> <q-btn-dropdown label="Download"><q-list>
   <q-item v-for="format in ['PDF', 'Spreadsheet', 'Plain text']" clickable v-close-popup @click="value = format"><q-item-section>{{ format }}</q-item-section></q-item>
   </q-list></q-btn-dropdown><p v-if="value">Your {{ value }} file is ready.</p>`,
);

const list = app(
  `<h4>Shopping list</h4><ul><li v-for="item in value.items">{{ item }}</li></ul>
   <q-input label="New item" v-model="value.draft" />
   <q-btn label="Add" @click="value.draft && value.items.push(value.draft); value.draft = ''" /> <q-btn label="Clear the list" @click="value.items = []" />`,
  { items: ['rice'], draft: '' },
  ({ items }) => items.map((item) => item.toLowerCase()),
);

export default [
  {
    name: 'quasar-select',
    prompt: 'Change the currency to yen.',
    mount: region,
    wanted: { currency: 'Yen', tax: false },
  },
  {
    name: 'quasar-two',
    prompt: 'I want prices in euro, including tax.',
    mount: region,
    wanted: { currency: 'Euro', tax: true },
  },
  { name: 'quasar-menu', prompt: 'Download the report as a spreadsheet.', mount: report, wanted: 'Spreadsheet' },
  { name: 'quasar-add', prompt: 'Put lemons on my list.', mount: list, wanted: ['rice', 'lemons'] },
];
