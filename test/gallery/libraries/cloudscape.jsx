import Autosuggest from '@cloudscape-design/components/autosuggest';
import ButtonDropdown from '@cloudscape-design/components/button-dropdown';
import DatePicker from '@cloudscape-design/components/date-picker';
import FormField from '@cloudscape-design/components/form-field';
import Multiselect from '@cloudscape-design/components/multiselect';
import Select from '@cloudscape-design/components/select';
import Slider from '@cloudscape-design/components/slider';
import TimeInput from '@cloudscape-design/components/time-input';
import Toggle from '@cloudscape-design/components/toggle';
import { click, fill, impossible, options, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn((content) => <FormField label="Field">{content}</FormField>);
const select = (labels, initial = null, props) =>
  app(
    (value, set) => (
      <Select
        placeholder="Choose"
        options={options(labels)}
        selectedOption={value && options([value])[0]}
        onChange={({ detail }) => set(detail.selectedOption.value)}
        {...props}
      />
    ),
    initial,
  );
const field = (Kind, initial, props) =>
  app((value, set) => <Kind value={value} onChange={({ detail }) => set(detail.value)} {...props} />, initial);
const SELECT = /^(combobox|button.*Field)/;

export default [
  task('select', select(REGIONS, 'North West'), 'West', fill(SELECT, 'West')),
  task(
    'searchable select',
    select(ROOMS, null, { filteringType: 'auto', virtualScroll: true }),
    'Room 148',
    fill(SELECT, 'Room 148'),
  ),
  impossible('missing option', select(REGIONS), 'North, North West', fill(SELECT, 'Mars')),
  task(
    'multi-select',
    app(
      (value, set) => (
        <Multiselect
          placeholder="Choose"
          options={options(REGIONS)}
          selectedOptions={options(value)}
          onChange={({ detail }) => set(detail.selectedOptions.map((option) => option.value))}
        />
      ),
      ['North'],
    ),
    ['East', 'West'],
    fill(SELECT, 'East, West'),
  ),
  task(
    'suggestions',
    field(Autosuggest, '', { options: options(ROOMS), enteredTextLabel: (text) => `Use: "${text}"` }),
    'Room 148',
    fill(/^combobox/, 'Room 148'),
  ),
  task('date', field(DatePicker, '', { placeholder: 'YYYY/MM/DD' }), '2029-04-09', fill(/^textbox/, '2029-04-09')),
  task('time', field(TimeInput, '', { format: 'hh:mm', placeholder: 'hh:mm' }), '18:30', fill(/^textbox/, '18:30')),
  task('slider', field(Slider, 10, { min: 0, max: 100 }), 73, fill(/^slider/, 73)),
  task(
    'toggle',
    app(
      (value, set) => (
        <Toggle checked={value} onChange={({ detail }) => set(detail.checked)}>
          On
        </Toggle>
      ),
      false,
    ),
    true,
    fill(/^(checkbox|switch)/, true),
  ),
  task(
    'menu',
    app((_, set) => (
      <ButtonDropdown items={REGIONS.map((id) => ({ id, text: id }))} onItemClick={({ detail }) => set(detail.id)}>
        Move
      </ButtonDropdown>
    )),
    'East',
    click('Move'),
    click('East'),
  ),
];
