import { Calendar } from 'primereact/calendar';
import { Chips } from 'primereact/chips';
import { Dropdown } from 'primereact/dropdown';
import { InputMask } from 'primereact/inputmask';
import { InputNumber } from 'primereact/inputnumber';
import { InputSwitch } from 'primereact/inputswitch';
import { MultiSelect } from 'primereact/multiselect';
import 'primereact/resources/themes/saga-blue/theme.css';
import { Slider } from 'primereact/slider';
import { fill, impossible, isoDate, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn((content) => (
  <>
    <label htmlFor="it">Field</label> {content}
  </>
));
const field = (Field, props, initial, read) =>
  app(
    (value, set) => (
      <Field inputId="it" style={{ width: 300 }} value={value} onChange={(event) => set(event.value)} {...props} />
    ),
    initial,
    read,
  );
const FIELD = /^(combobox|textbox|spinbutton)/;

export default [
  task('select', field(Dropdown, { options: REGIONS }, 'North West'), 'West', fill(FIELD, 'West')),
  task('searchable select', field(Dropdown, { options: ROOMS, filter: true }), 'Room 148', fill(FIELD, 'Room 148')),
  task(
    'virtual select',
    field(Dropdown, { options: ROOMS, virtualScrollerOptions: { itemSize: 38 } }),
    'Room 48',
    fill(FIELD, 'Room 48'),
  ),
  impossible('missing option', field(Dropdown, { options: REGIONS }), 'North, North West', fill(FIELD, 'Mars')),
  task(
    'multi-select',
    field(MultiSelect, { options: REGIONS }, ['North']),
    ['East', 'West'],
    fill(FIELD, 'East, West'),
  ),
  task('tags', field(Chips, {}, ['old']), ['red', 'big'], fill(FIELD, 'red, big')),
  task('date', field(Calendar, {}, null, isoDate), '2029-04-09', fill(FIELD, '2029-04-09')),
  task('mask', field(InputMask, { mask: '(999) 999-9999' }, ''), '(202) 555-0143', fill(FIELD, '2025550143')),
  task('number', field(InputNumber), 1234, fill(FIELD, 1234)),
  task('slider', field(Slider, {}, 10), 73, fill(/^slider/, 73)),
  task(
    'switch',
    app((value, set) => <InputSwitch inputId="it" checked={value} onChange={(event) => set(event.value)} />, false),
    true,
    fill(/^(switch|checkbox)/, true),
  ),
];
