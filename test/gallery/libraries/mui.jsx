import {
  Autocomplete,
  FormControl,
  FormControlLabel,
  InputLabel,
  MenuItem,
  Select,
  Slider,
  Switch,
  Tab,
  Tabs,
  TextField,
} from '@mui/material';
import { DatePicker, LocalizationProvider, TimePicker } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { click, fill, impossible, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn((content) => <LocalizationProvider dateAdapter={AdapterDayjs}>{content}</LocalizationProvider>);
const select = (props, initial, read) =>
  app(
    (value, set) => (
      <FormControl fullWidth>
        <InputLabel id="name">Field</InputLabel>
        <Select labelId="name" label="Field" value={value} onChange={(event) => set(event.target.value)} {...props}>
          {REGIONS.map((region) => (
            <MenuItem key={region} value={region}>
              {region}
            </MenuItem>
          ))}
        </Select>
      </FormControl>
    ),
    initial,
    read,
  );
const autocomplete = (props, initial) =>
  app(
    (value, set) => (
      <Autocomplete
        options={REGIONS}
        value={value}
        onChange={(_, next) => set(next)}
        renderInput={(input) => <TextField {...input} label="Field" />}
        {...props}
      />
    ),
    initial,
  );
const picker = (Picker, format) =>
  app(
    (value, set) => <Picker label="Field" value={value} onChange={set} />,
    null,
    (value) => value?.format(format),
  );

export default [
  task('select', select({}, 'North West'), 'West', fill(/^combobox/, 'West')),
  task(
    'multi-select',
    select({ multiple: true }, ['North', 'East']),
    ['East', 'West'],
    fill(/^combobox/, 'East, West'),
  ),
  impossible(
    'missing option',
    select({}, '', (value) => value || null),
    'North, North West, South',
    fill(/^combobox/, 'Mars'),
  ),
  task('autocomplete', autocomplete({ options: ROOMS }), 'Room 148', fill('Field', 'Room 148')),
  task('autocomplete with a value', autocomplete({}, 'North'), 'West', fill('Field', 'West')),
  impossible('missing suggestion', autocomplete(), 'North, North West, South', fill('Field', 'Mars')),
  task('chips', autocomplete({ multiple: true }, ['North']), ['East', 'West'], fill('Field', 'East, West')),
  task(
    'free tags',
    autocomplete({ multiple: true, freeSolo: true, options: [] }, ['old']),
    ['red', 'big'],
    fill('Field', 'red, big'),
  ),
  task('date', picker(DatePicker, 'YYYY-MM-DD'), '2031-04-09', fill('Month', '2031-04-09')),
  task('time', picker(TimePicker, 'HH:mm'), '18:30', fill('Hours', '18:30')),
  task(
    'slider',
    app((value, set) => <Slider aria-label="Field" value={value} onChange={(_, next) => set(next)} />, 10),
    73,
    fill('Field', 73),
  ),
  task(
    'switch',
    app(
      (value, set) => (
        <FormControlLabel label="Field" control={<Switch checked={value} onChange={(_, next) => set(next)} />} />
      ),
      false,
    ),
    true,
    fill('Field', true),
  ),
  task(
    'tabs',
    app(
      (value, set) => (
        <Tabs value={value} onChange={(_, next) => set(next)}>
          {REGIONS.map((key) => (
            <Tab key={key} value={key} label={key} />
          ))}
        </Tabs>
      ),
      'North',
    ),
    'East',
    click('East'),
  ),
];
