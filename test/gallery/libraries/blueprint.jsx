import { Button, MenuItem, NumericInput, Slider, Switch, TagInput } from '@blueprintjs/core';
import '@blueprintjs/core/lib/css/blueprint.css';
import { MultiSelect, Select, Suggest } from '@blueprintjs/select';
import '@blueprintjs/select/lib/css/blueprint-select.css';
import { fill, impossible, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn();
const listOf = (items) => ({
  items,
  itemPredicate: (words, label) => label.toLowerCase().includes(words.toLowerCase()),
  itemRenderer: (label, { handleClick, modifiers }) => (
    <MenuItem key={label} text={label} roleStructure="listoption" active={modifiers.active} onClick={handleClick} />
  ),
});
const select = (items, initial) =>
  app(
    (value, set) => (
      <Select {...listOf(items)} onItemSelect={set}>
        <Button text={value ?? 'Choose'} endIcon="caret-down" />
      </Select>
    ),
    initial,
  );
const FIELD = /^(combobox|textbox|spinbutton)/;

export default [
  task('select', select(REGIONS, 'North West'), 'West', fill(/^button/, 'West')),
  impossible('missing option', select(REGIONS), 'North, North West', fill(/^button/, 'Mars')),
  task(
    'suggest',
    app((value, set) => (
      <Suggest {...listOf(ROOMS)} selectedItem={value} inputValueRenderer={String} onItemSelect={set} />
    )),
    'Room 148',
    fill(FIELD, 'Room 148'),
  ),
  task(
    'multi-select',
    app(
      (value, set) => (
        <MultiSelect
          {...listOf(REGIONS)}
          resetOnSelect
          selectedItems={value}
          tagRenderer={String}
          onItemSelect={(label) => set([...value, label])}
          onRemove={(label) => set(value.filter((other) => other !== label))}
        />
      ),
      ['North'],
    ),
    ['East', 'West'],
    fill(FIELD, 'East, West'),
  ),
  task(
    'tags',
    app((value, set) => <TagInput values={value} onChange={set} />, ['old']),
    ['red', 'big'],
    fill(FIELD, 'red, big'),
  ),
  task(
    'number',
    app((_, set) => <NumericInput onValueChange={set} />),
    12,
    fill(FIELD, 12),
  ),
  task(
    'slider',
    app((value, set) => <Slider max={100} labelStepSize={50} value={value} onChange={set} />, 10),
    73,
    fill(/^slider/, 73),
  ),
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
