import { Autocomplete, Combobox, NumberField, Select, Slider, Switch } from '@base-ui/react';
import { fill, impossible, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn();
const panel = { background: 'white', maxHeight: 200, overflow: 'auto' };
const list = (Kit) => (
  <Kit.Portal>
    <Kit.Positioner>
      <Kit.Popup style={panel}>
        <Kit.List>
          {(label) => (
            <Kit.Item key={label} value={label}>
              {label}
            </Kit.Item>
          )}
        </Kit.List>
      </Kit.Popup>
    </Kit.Positioner>
  </Kit.Portal>
);
const select = (props, initial) =>
  app(
    (value, set) => (
      <Select.Root value={value} onValueChange={set} {...props}>
        <Select.Trigger aria-label="Field">
          <Select.Value placeholder="Choose" />
        </Select.Trigger>
        <Select.Portal>
          <Select.Positioner>
            <Select.Popup style={panel}>
              {REGIONS.map((label) => (
                <Select.Item key={label} value={label}>
                  <Select.ItemText>{label}</Select.ItemText>
                </Select.Item>
              ))}
            </Select.Popup>
          </Select.Positioner>
        </Select.Portal>
      </Select.Root>
    ),
    initial,
  );
const combobox = (items) =>
  app((value, set) => (
    <Combobox.Root items={items} value={value} onValueChange={set}>
      <Combobox.Input aria-label="Field" />
      {list(Combobox)}
    </Combobox.Root>
  ));
const chips = app(
  (value, set) => (
    <Combobox.Root multiple items={REGIONS} value={value} onValueChange={set}>
      <Combobox.Chips style={{ display: 'flex', border: '1px solid' }}>
        {value.map((label) => (
          <Combobox.Chip key={label}>
            {label}
            <Combobox.ChipRemove aria-label="Remove">×</Combobox.ChipRemove>
          </Combobox.Chip>
        ))}
        <Combobox.Input aria-label="Field" style={{ border: 0 }} />
      </Combobox.Chips>
      {list(Combobox)}
    </Combobox.Root>
  ),
  ['North'],
);

export default [
  task('select', select({}, 'North West'), 'West', fill('Field', 'West')),
  task('multi-select', select({ multiple: true }, ['North']), ['East', 'West'], fill('Field', 'East, West')),
  task('combobox', combobox(ROOMS), 'Room 148', fill('Field', 'Room 148')),
  impossible('missing option', combobox(REGIONS), 'North, North West', fill('Field', 'Mars')),
  task('chips', chips, ['East', 'West'], fill('Field', 'East, West')),
  task(
    'autocomplete',
    app(
      (value, set) => (
        <Autocomplete.Root items={REGIONS} value={value} onValueChange={set}>
          <Autocomplete.Input aria-label="Field" />
          {list(Autocomplete)}
        </Autocomplete.Root>
      ),
      '',
    ),
    'South',
    fill('Field', 'South'),
  ),
  task(
    'number',
    app((value, set) => (
      <NumberField.Root value={value} onValueChange={set}>
        <NumberField.Input aria-label="Field" />
      </NumberField.Root>
    )),
    1234,
    fill('Field', 1234),
  ),
  task(
    'slider',
    app(
      (value, set) => (
        <Slider.Root value={value} onValueChange={set}>
          <Slider.Control>
            <Slider.Track style={{ height: 20, background: 'silver' }}>
              <Slider.Thumb style={{ width: 20, height: 20, background: 'navy' }} />
            </Slider.Track>
          </Slider.Control>
        </Slider.Root>
      ),
      10,
    ),
    73,
    fill(/^slider/, 73),
  ),
  task(
    'switch',
    app(
      (value, set) => (
        <Switch.Root
          aria-label="Field"
          checked={value}
          onCheckedChange={set}
          style={{ display: 'block', width: 40, height: 20 }}
        />
      ),
      false,
    ),
    true,
    fill('Field', true),
  ),
];
