import {
  Button,
  ComboBox,
  DateField,
  DateInput,
  DateSegment,
  Input,
  Label,
  ListBox,
  ListBoxItem,
  NumberField,
  Popover,
  Select,
  SelectValue,
  Slider,
  SliderThumb,
  SliderTrack,
  Switch,
  TimeField,
} from 'react-aria-components';
import { fill, impossible, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn();
const field = (Field, content, initial, read, props) =>
  app(
    (value, set) => (
      <Field value={value} onChange={set} {...props}>
        <Label>Field</Label>
        {content}
      </Field>
    ),
    initial,
    read,
  );
const list = (labels) => (
  <Popover style={{ background: 'white', overflow: 'auto' }}>
    <ListBox>
      {labels.map((label) => (
        <ListBoxItem key={label} id={label}>
          {label}
        </ListBoxItem>
      ))}
    </ListBox>
  </Popover>
);
const select = (labels) => (
  <>
    <Button>
      <SelectValue />
    </Button>
    {list(labels)}
  </>
);
const comboBox = (labels) => (
  <>
    <Input />
    <Button>▼</Button>
    {list(labels)}
  </>
);
const segments = <DateInput>{(segment) => <DateSegment segment={segment} />}</DateInput>;

export default [
  task('select', field(Select, select(REGIONS), 'North West'), 'West', fill(/Field/, 'West')),
  task(
    'multi-select',
    field(Select, select(REGIONS), ['North'], undefined, { selectionMode: 'multiple' }),
    ['East', 'West'],
    fill(/Field/, 'East, West'),
  ),
  task('combobox', field(ComboBox, comboBox(ROOMS)), 'Room 148', fill(/^combobox/, 'Room 148')),
  impossible('missing option', field(ComboBox, comboBox(REGIONS)), 'North, North West', fill(/^combobox/, 'Mars')),
  task('date', field(DateField, segments, null, String), '2031-04-09', fill(/^spinbutton/, '2031-04-09')),
  task('time', field(TimeField, segments, null, String), '18:30:00', fill(/^spinbutton/, '18:30')),
  task('number', field(NumberField, <Input />, 1), 1234, fill(/Field/, 1234)),
  task(
    'slider',
    field(
      Slider,
      <SliderTrack style={{ height: 20, background: 'silver' }}>
        <SliderThumb style={{ width: 20, height: 20, background: 'navy' }} />
      </SliderTrack>,
      10,
    ),
    73,
    fill(/^slider/, 73),
  ),
  task(
    'switch',
    app(
      (value, set) => (
        <Switch isSelected={value} onChange={set}>
          Field
        </Switch>
      ),
      false,
    ),
    true,
    fill('Field', true),
  ),
];
