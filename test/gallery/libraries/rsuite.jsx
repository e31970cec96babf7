import { DatePicker, InputPicker, SelectPicker, Slider, TagInput, TagPicker, Toggle } from 'rsuite';
import 'rsuite/dist/rsuite.css';
import { fill, impossible, isoDate, options, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn();
const field = (Field, props, initial, read) =>
  app(
    (value, set) => (
      <Field aria-label="Field" style={{ width: 300 }} value={value} onChange={(next) => set(next)} {...props} />
    ),
    initial,
    read,
  );
const FIELD = /^(combobox|textbox)/;

export default [
  task('select', field(SelectPicker, { data: options(REGIONS) }, 'North West'), 'West', fill(FIELD, 'West')),
  task(
    'virtual select',
    field(SelectPicker, { data: options(ROOMS), virtualized: true, searchable: false }),
    'Room 48',
    fill(FIELD, 'Room 48'),
  ),
  task('searchable select', field(InputPicker, { data: options(ROOMS) }), 'Room 148', fill(FIELD, 'Room 148')),
  impossible(
    'missing option',
    field(SelectPicker, { data: options(REGIONS) }),
    'North, North West',
    fill(FIELD, 'Mars'),
  ),
  task(
    'multi-select',
    field(TagPicker, { data: options(REGIONS) }, ['North']),
    ['East', 'West'],
    fill(FIELD, 'East, West'),
  ),
  task('tags', field(TagInput, {}, ['old']), ['red', 'big'], fill(FIELD, 'red, big')),
  task('date', field(DatePicker, {}, null, isoDate), '2029-04-09', fill(FIELD, '2029-04-09')),
  task('slider', field(Slider, {}, 10), 73, fill(/^slider/, 73)),
  task(
    'switch',
    app(
      (value, set) => (
        <Toggle checked={value} onChange={(next) => set(next)}>
          Field
        </Toggle>
      ),
      false,
    ),
    true,
    fill(/^switch/, true),
  ),
];
