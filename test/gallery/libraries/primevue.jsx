import Aura from '@primeuix/themes/aura';
import AutoComplete from 'primevue/autocomplete';
import PrimeVue from 'primevue/config';
import DatePicker from 'primevue/datepicker';
import InputMask from 'primevue/inputmask';
import InputNumber from 'primevue/inputnumber';
import MultiSelect from 'primevue/multiselect';
import Select from 'primevue/select';
import SelectButton from 'primevue/selectbutton';
import Slider from 'primevue/slider';
import ToggleSwitch from 'primevue/toggleswitch';
import { click, fill, impossible, isoDate, task, vueIn } from '../tasks.jsx';

const PARTS = {
  AutoComplete,
  DatePicker,
  InputMask,
  InputNumber,
  MultiSelect,
  Select,
  SelectButton,
  Slider,
  ToggleSwitch,
};
const app = vueIn((vue) => {
  vue.use(PrimeVue, { theme: { preset: Aura } });
  for (const [name, part] of Object.entries(PARTS)) vue.component(name, part);
});
const field = (tag, attributes, initial, read) =>
  app(`<p id="label">Field</p><${tag} v-model="value" aria-labelledby="label" ${attributes} />`, initial, read);
const FIELD = /^(combobox|textbox|spinbutton)/;

export default [
  task('select', field('Select', ':options="REGIONS"', 'North West'), 'West', fill(FIELD, 'West')),
  task(
    'searchable virtual select',
    field('Select', ':options="ROOMS" filter placeholder="Choose" :virtualScrollerOptions="{ itemSize: 38 }"'),
    'Room 148',
    fill(FIELD, 'Room 148'),
  ),
  task(
    'multi-select',
    field('MultiSelect', ':options="REGIONS" display="chip"', ['North']),
    ['East', 'West'],
    fill(FIELD, 'East, West'),
  ),
  impossible(
    'missing option',
    field('Select', ':options="REGIONS" placeholder="Choose"'),
    'North, North West',
    fill(FIELD, 'Mars'),
  ),
  task('tags', field('AutoComplete', 'multiple :typeahead="false"', []), ['red', 'big'], fill(FIELD, 'red, big')),
  task('date', field('DatePicker', 'dateFormat="dd/mm/yy"', null, isoDate), '2029-04-09', fill(FIELD, '2029-04-09')),
  task('amount', field('InputNumber', 'mode="currency" currency="USD"', 1), 1250.5, fill(FIELD, 1250.5)),
  task('mask', field('InputMask', 'mask="(999) 999-9999"', ''), '(555) 123-4567', fill(FIELD, '5551234567')),
  task('slider', field('Slider', '', 10), 73, fill(/^slider/, 73)),
  task('switch', field('ToggleSwitch', '', false), true, fill(/^switch/, true)),
  task('buttons', field('SelectButton', ':options="REGIONS"', 'North'), 'East', click('East')),
];
