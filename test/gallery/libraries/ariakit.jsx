import {
  Checkbox,
  Combobox,
  ComboboxItem,
  ComboboxPopover,
  ComboboxProvider,
  Menu,
  MenuButton,
  MenuItem,
  MenuProvider,
  Select,
  SelectItem,
  SelectPopover,
  SelectProvider,
} from '@ariakit/react';
import { click, fill, impossible, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn();
const style = { background: 'white', maxHeight: 200, overflow: 'auto' };
const select = (initial) =>
  app(
    (value, set) => (
      <SelectProvider value={value ?? ''} setValue={set}>
        <Select aria-label="Field" />
        <SelectPopover style={style}>
          {REGIONS.map((label) => (
            <SelectItem key={label} value={label} />
          ))}
        </SelectPopover>
      </SelectProvider>
    ),
    initial,
  );

export default [
  task('select', select('North West'), 'West', fill(/^combobox/, 'West')),
  task('multi-select', select(['North']), ['East', 'West'], fill(/^combobox/, 'East, West')),
  impossible('missing option', select(), 'North, North West', fill(/^combobox/, 'Mars')),
  task(
    'combobox',
    app((_, set) => (
      <ComboboxProvider setSelectedValue={set}>
        <Combobox aria-label="Field" />
        <ComboboxPopover style={style}>
          {ROOMS.map((label) => (
            <ComboboxItem key={label} value={label} />
          ))}
        </ComboboxPopover>
      </ComboboxProvider>
    )),
    'Room 148',
    fill('Field', 'Room 148'),
  ),
  task(
    'menu',
    app((_, set) => (
      <MenuProvider>
        <MenuButton>Actions</MenuButton>
        <Menu style={style}>
          <MenuItem onClick={() => set('renamed')}>Rename</MenuItem>
        </Menu>
      </MenuProvider>
    )),
    'renamed',
    click('Actions'),
    click('Rename'),
  ),
  task(
    'checkbox',
    app(
      (value, set) => (
        <Checkbox render={<div />} checked={value} onChange={(event) => set(event.target.checked)}>
          Field
        </Checkbox>
      ),
      false,
    ),
    true,
    fill('Field', true),
  ),
];
