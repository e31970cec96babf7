import { Combobox, Dropdown, Option } from '@fluentui/react-combobox';
import { FluentProvider } from '@fluentui/react-provider';
import { Slider } from '@fluentui/react-slider';
import { SpinButton } from '@fluentui/react-spinbutton';
import { Switch } from '@fluentui/react-switch';
import { Tab, TabList } from '@fluentui/react-tabs';
import { webLightTheme } from '@fluentui/react-theme';
import { click, fill, impossible, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn((content) => <FluentProvider theme={webLightTheme}>{content}</FluentProvider>);
const select = (Field, labels, initial, props) =>
  app(
    (_, set) => (
      <Field
        aria-label="Field"
        defaultValue={initial?.join(', ')}
        defaultSelectedOptions={initial}
        onOptionSelect={(_, { selectedOptions }) => set(selectedOptions.length ? selectedOptions : null)}
        {...props}
      >
        {labels.map((label) => (
          <Option key={label}>{label}</Option>
        ))}
      </Field>
    ),
    initial,
  );

export default [
  task('select', select(Dropdown, REGIONS, ['North West']), ['West'], fill(/^combobox/, 'West')),
  task(
    'multi-select',
    select(Dropdown, REGIONS, ['North'], { multiselect: true }),
    ['East', 'West'],
    fill(/^combobox/, 'East, West'),
  ),
  task('combobox', select(Combobox, ROOMS), ['Room 148'], fill(/^combobox/, 'Room 148')),
  impossible('missing option', select(Combobox, REGIONS), 'North, North West', fill(/^combobox/, 'Mars')),
  task(
    'number',
    app(
      (value, set) => (
        <SpinButton
          aria-label="Field"
          value={value}
          onChange={(_, next) => set(next.value ?? Number(next.displayValue))}
        />
      ),
      1,
    ),
    12,
    fill('Field', 12),
  ),
  task(
    'slider',
    app((value, set) => <Slider aria-label="Field" value={value} onChange={(_, next) => set(next.value)} />, 10),
    73,
    fill('Field', 73),
  ),
  task(
    'switch',
    app((value, set) => <Switch label="Field" checked={value} onChange={(_, next) => set(next.checked)} />, false),
    true,
    fill('Field', true),
  ),
  task(
    'tabs',
    app(
      (value, set) => (
        <TabList selectedValue={value} onTabSelect={(_, next) => set(next.value)}>
          {REGIONS.map((label) => (
            <Tab key={label} value={label}>
              {label}
            </Tab>
          ))}
        </TabList>
      ),
      'North',
    ),
    'East',
    click('East'),
  ),
];
