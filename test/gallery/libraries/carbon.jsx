import {
  Checkbox,
  ComboBox,
  DatePicker,
  DatePickerInput,
  Dropdown,
  FilterableMultiSelect,
  MultiSelect,
  NumberInput,
  OverflowMenu,
  OverflowMenuItem,
  Slider,
  Toggle,
} from '@carbon/react';
import '@carbon/styles/css/styles.css';
import { click, fill, impossible, isoDate, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn();
const one = (Kind, items, initial) =>
  app(
    (value, set) => (
      <Kind
        id="it"
        titleText="Field"
        label="Choose"
        items={items}
        selectedItem={value}
        onChange={({ selectedItem }) => set(selectedItem)}
      />
    ),
    initial,
  );
const several = (Kind, initial) =>
  app(
    (_, set) => (
      <Kind
        id="it"
        titleText="Field"
        label="Choose"
        items={REGIONS}
        itemToString={(item) => item ?? ''}
        initialSelectedItems={initial}
        onChange={({ selectedItems }) => set(selectedItems)}
      />
    ),
    initial,
    (value) => value.toSorted(),
  );

export default [
  task('dropdown', one(Dropdown, REGIONS, 'North West'), 'West', fill(/^combobox/, 'West')),
  task('combobox', one(ComboBox, ROOMS), 'Room 148', fill(/^combobox/, 'Room 148')),
  impossible('missing option', one(Dropdown, REGIONS), 'North, North West', fill(/^combobox/, 'Mars')),
  task('multi-select', several(MultiSelect, ['North']), ['East', 'West'], fill(/^combobox/, 'East, West')),
  task(
    'searchable multi-select',
    several(FilterableMultiSelect, []),
    ['East', 'West'],
    fill(/^combobox/, 'East, West'),
  ),
  task(
    'date',
    app(
      (_, set) => (
        <DatePicker datePickerType="single" onChange={([date]) => set(date)}>
          <DatePickerInput id="it" labelText="Field" placeholder="mm/dd/yyyy" />
        </DatePicker>
      ),
      null,
      isoDate,
    ),
    '2029-04-09',
    fill(/^textbox/, '2029-04-09'),
  ),
  task(
    'number',
    app((value, set) => <NumberInput id="it" label="Field" value={value} onChange={(_, { value }) => set(value)} />, 1),
    12,
    fill(/^spinbutton/, 12),
  ),
  task(
    'slider',
    app(
      (value, set) => <Slider labelText="Field" min={0} max={100} value={value} onChange={({ value }) => set(value)} />,
      10,
    ),
    73,
    fill(/^slider/, 73),
  ),
  task(
    'toggle',
    app((value, set) => <Toggle id="it" labelText="Field" toggled={value} onToggle={set} />, false),
    true,
    fill(/^switch/, true),
  ),
  task(
    'checkbox',
    app(
      (value, set) => (
        <Checkbox id="it" labelText="Field" checked={value} onChange={(_, { checked }) => set(checked)} />
      ),
      false,
    ),
    true,
    fill('Field', true),
  ),
  task(
    'menu',
    app((_, set) => (
      <OverflowMenu iconDescription="Move">
        {REGIONS.map((label) => (
          <OverflowMenuItem key={label} itemText={label} onClick={() => set(label)} />
        ))}
      </OverflowMenu>
    )),
    'East',
    click(/^button/),
    click('East'),
  ),
];
