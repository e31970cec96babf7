import {
  MantineProvider,
  MultiSelect,
  NumberInput,
  SegmentedControl,
  Select,
  Slider,
  Switch,
  TagsInput,
} from '@mantine/core';
import '@mantine/core/styles.css';
import { DateInput, DatePickerInput } from '@mantine/dates';
import '@mantine/dates/styles.css';
import { click, fill, impossible, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn((content) => <MantineProvider>{content}</MantineProvider>);
const field = (Field, props, initial) =>
  app((value, set) => <Field label="Field" value={value} onChange={set} {...props} />, initial);

export default [
  task('select', field(Select, { data: REGIONS }, 'North'), 'West', fill('Field', 'West')),
  task('select, unchanged', field(Select, { data: REGIONS, searchable: true }, 'West'), 'West', fill('Field', 'West')),
  task(
    'searchable select',
    field(Select, { data: ROOMS, searchable: true, limit: 5 }),
    'Room 148',
    fill('Field', 'Room 148'),
  ),
  impossible(
    'missing option',
    field(Select, { data: REGIONS, searchable: true }),
    'North, North West',
    fill('Field', 'Mars'),
  ),
  task('multi-select', field(MultiSelect, { data: REGIONS }, ['North']), ['East', 'West'], fill('Field', 'East, West')),
  task('tags', field(TagsInput, {}, []), ['red', 'big'], fill('Field', 'red, big')),
  task('typed date', field(DateInput), '2031-04-09', fill('Field', '2031-04-09')),
  task('picked date', field(DatePickerInput), '2029-04-09', fill(/Field/, '2029-04-09')),
  task('slider', field(Slider, { label: null, max: 1000, step: 5 }, 10), 735, fill(/^slider/, 735)),
  task('number', field(NumberInput, { thousandSeparator: ',', prefix: '$' }, ''), 1234.5, fill('Field', 1234.5)),
  task('segments', field(SegmentedControl, { data: REGIONS }, 'North'), 'East', click('East')),
  task(
    'switch',
    app(
      (value, set) => <Switch label="Field" checked={value} onChange={(event) => set(event.target.checked)} />,
      false,
    ),
    true,
    fill('Field', true),
  ),
];
