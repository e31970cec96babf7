import {
  Combobox,
  ComboboxInput,
  ComboboxOption,
  ComboboxOptions,
  Field,
  Label,
  Listbox,
  ListboxButton,
  ListboxOption,
  ListboxOptions,
  Radio,
  RadioGroup,
  Switch,
} from '@headlessui/react';
import { useState } from 'react';
import { fill, impossible, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn((content) => (
  <Field>
    <Label>Field</Label>
    {content}
  </Field>
));
const panel = { anchor: 'bottom', style: { background: 'white', '--anchor-max-height': '200px' } };
const listbox = (props, initial) =>
  app(
    (value, set) => (
      <Listbox value={value} onChange={set} {...props}>
        <ListboxButton>{[value].flat().join(', ') || 'Choose'}</ListboxButton>
        <ListboxOptions {...panel}>
          {REGIONS.map((label) => (
            <ListboxOption key={label} value={label}>
              {label}
            </ListboxOption>
          ))}
        </ListboxOptions>
      </Listbox>
    ),
    initial,
  );

function Search({ labels, ...props }) {
  const [words, setWords] = useState('');
  return (
    <Combobox {...props} onClose={() => setWords('')}>
      <ComboboxInput onChange={(event) => setWords(event.target.value)} />
      <ComboboxOptions {...panel}>
        {labels
          .filter((label) => label.includes(words))
          .map((label) => (
            <ComboboxOption key={label} value={label}>
              {label}
            </ComboboxOption>
          ))}
      </ComboboxOptions>
    </Combobox>
  );
}

export default [
  task('select', listbox({}, 'North West'), 'West', fill(/^button/, 'West')),
  task('multi-select', listbox({ multiple: true }, ['North']), ['East', 'West'], fill(/^button/, 'East, West')),
  task(
    'combobox',
    app((value, set) => <Search labels={ROOMS} value={value} onChange={set} />),
    'Room 148',
    fill(/^combobox/, 'Room 148'),
  ),
  impossible(
    'missing option',
    app((value, set) => <Search labels={REGIONS} value={value} onChange={set} />),
    'North, North West',
    fill(/^combobox/, 'Mars'),
  ),
  task(
    'radios',
    app(
      (value, set) => (
        <RadioGroup value={value} onChange={set}>
          {REGIONS.map((label) => (
            <Radio key={label} value={label} as="p">
              {label}
            </Radio>
          ))}
        </RadioGroup>
      ),
      'North',
    ),
    'East',
    fill(/^radio.*East/, true),
  ),
  task(
    'switch',
    app((value, set) => <Switch checked={value} onChange={set} style={{ width: 40, height: 20 }} />, false),
    true,
    fill(/^switch/, true),
  ),
];
