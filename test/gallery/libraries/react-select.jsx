import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import Creatable from 'react-select/creatable';
import { fill, impossible, options, reactIn, REGIONS, ROOMS, searchRegions, task } from '../tasks.jsx';

const read = (chosen) => (Array.isArray(chosen) ? chosen.map(({ value }) => value) : chosen?.value);
const field = (Field, props, initial) =>
  reactIn()(
    (value, set) => <Field aria-label="Field" options={options(REGIONS)} value={value} onChange={set} {...props} />,
    initial,
    read,
  );

export default [
  task('select', field(Select, { isSearchable: false }, options(['North West'])[0]), 'West', fill('Field', 'West')),
  task('searchable select', field(Select, { options: options(ROOMS) }), 'Room 148', fill('Field', 'Room 148')),
  task(
    'slow select',
    field(AsyncSelect, { loadOptions: (words) => searchRegions(words).then(options) }),
    'West',
    fill('Field', 'West'),
  ),
  task(
    'multi-select',
    field(Select, { isMulti: true }, options(['North'])),
    ['East', 'West'],
    fill('Field', 'East, West'),
  ),
  task('tags', field(Creatable, { isMulti: true }, []), ['red', 'big'], fill('Field', 'red, big')),
  impossible('missing option', field(Select), 'North, North West', fill('Field', 'Mars')),
];
