import {
  DatePicker,
  InputNumber,
  LocaleProvider,
  Radio,
  RadioGroup,
  Select,
  Slider,
  Switch,
  TagInput,
} from '@douyinfe/semi-ui-19';
import english from '@douyinfe/semi-ui-19/lib/es/locale/source/en_GB';
import { click, fill, gap, impossible, isoDate, options, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn((content) => (
  <LocaleProvider locale={english}>
    <p>Field</p>
    {content}
  </LocaleProvider>
));
const field = (Kind, props, initial, read) =>
  app(
    (value, set) => <Kind value={value ?? undefined} onChange={set} style={{ width: 300 }} {...props} />,
    initial,
    read,
  );
const regions = { optionList: options(REGIONS), placeholder: 'Choose' };
const FIELD = /^(combobox|textbox|spinbutton)/;

export default [
  task('select', field(Select, regions, 'North West'), 'West', fill(FIELD, 'West')),
  task(
    'searchable select',
    field(Select, { optionList: options(ROOMS), filter: true }),
    'Room 148',
    fill(FIELD, 'Room 148'),
  ),
  task(
    'multi-select',
    field(Select, { ...regions, multiple: true }, ['North']),
    ['East', 'West'],
    fill(FIELD, 'East, West'),
  ),
  impossible('missing option', field(Select, regions), 'North, North West', fill(FIELD, 'Mars')),
  task('tags', field(TagInput, {}, []), ['red', 'big'], fill(FIELD, 'red, big')),
  gap(task('date', field(DatePicker, {}, null, isoDate), '2029-04-09', fill(FIELD, '2029-04-09'))),
  task('number', field(InputNumber, {}, 1), 12, fill(FIELD, 12)),
  task('slider', field(Slider, {}, 10), 73, fill(/^slider/, 73)),
  task(
    'switch',
    app((value, set) => <Switch checked={value} onChange={set} />, false),
    true,
    fill(/^switch/, true),
  ),
  task(
    'radio buttons',
    app(
      (value, set) => (
        <RadioGroup type="button" value={value} onChange={({ target }) => set(target.value)}>
          {REGIONS.map((label) => (
            <Radio key={label} value={label}>
              {label}
            </Radio>
          ))}
        </RadioGroup>
      ),
      'North',
    ),
    'East',
    click('East'),
  ),
];
