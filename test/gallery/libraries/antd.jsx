import {
  AutoComplete,
  DatePicker,
  Dropdown,
  InputNumber,
  Rate,
  Select,
  Slider,
  Switch,
  Table,
  Tabs,
  TimePicker,
  Upload,
} from 'antd';
import { useState } from 'react';
import { click, fill, hover, impossible, options, reactIn, REGIONS, ROOMS, searchRegions, task } from '../tasks.jsx';

const app = reactIn((content) => (
  <>
    <label htmlFor="it">Field</label> {content}
  </>
));
const select = (props, initial) =>
  app(
    (value, set) => (
      <Select
        id="it"
        style={{ width: 300 }}
        placeholder="Choose"
        options={options(REGIONS)}
        value={value}
        onChange={set}
        {...props}
      />
    ),
    initial,
  );
const picker = (Picker, format, props) =>
  app(
    (value, set) => <Picker id="it" value={value} onChange={set} {...props} />,
    null,
    (value) => value?.format(format),
  );

function RemoteSelect(props) {
  const [found, setFound] = useState([]);
  const search = (words) => searchRegions(words).then(setFound);
  return (
    <Select
      id="it"
      style={{ width: 300 }}
      showSearch
      filterOption={false}
      onSearch={search}
      options={options(found)}
      {...props}
    />
  );
}

const columns = [{ title: 'Name', dataIndex: 'key', sorter: (a, b) => a.key.localeCompare(b.key) }];

export default [
  task('select', select(), 'West', fill('Field', 'West')),
  task('searchable select', select({ showSearch: true }, 'North West'), 'West', fill('Field', 'West')),
  task('virtual select', select({ options: options(ROOMS) }), 'Room 48', fill('Field', 'Room 48')),
  task(
    'slow select',
    app((value, set) => <RemoteSelect value={value} onChange={set} />),
    'West',
    fill('Field', 'West'),
  ),
  task('multi-select', select({ mode: 'multiple' }, ['North', 'East']), ['East', 'West'], fill('Field', 'East, West')),
  task('tags', select({ mode: 'tags', options: [] }, []), ['red', 'big'], fill('Field', 'red, big')),
  impossible(
    'missing option',
    select({ showSearch: true }),
    'North, North West, South, East, West',
    fill('Field', 'Mars'),
  ),
  impossible(
    'choice that is ignored',
    select({ showSearch: true, onChange() {} }),
    'did not keep',
    fill('Field', 'West'),
  ),
  task(
    'autocomplete',
    app((_, set) => <AutoComplete id="it" style={{ width: 300 }} options={options(REGIONS)} onSelect={set} />),
    'South',
    fill('Field', 'South'),
  ),
  task('date', picker(DatePicker, 'YYYY-MM-DD'), '2031-04-09', fill('Field', '2031-04-09')),
  task(
    'date in another format',
    picker(DatePicker, 'YYYY-MM-DD', { format: 'DD/MM/YYYY' }),
    '2031-04-09',
    fill('Field', '2031-04-09'),
  ),
  task(
    'date and time',
    picker(DatePicker, 'YYYY-MM-DD HH:mm', { showTime: true, format: 'YYYY-MM-DD HH:mm' }),
    '2031-04-09 18:30',
    fill('Field', '2031-04-09T18:30'),
  ),
  impossible(
    'forbidden date',
    picker(DatePicker, 'YYYY-MM-DD', { disabledDate: (day) => day.date() === 9 }),
    'failed',
    fill('Field', '2031-04-09'),
  ),
  impossible('date in words', picker(DatePicker, 'YYYY-MM-DD'), 'failed', fill('Field', 'next week')),
  task('time', picker(TimePicker, 'HH:mm', { format: 'HH:mm' }), '18:30', fill('Field', '18:30')),
  task(
    'slider',
    app((value, set) => <Slider value={value} onChange={set} />, 10),
    73,
    fill(/^slider/, 73),
  ),
  task(
    'switch',
    app((value, set) => <Switch id="it" checked={value} onChange={set} />, false),
    true,
    fill('Field', true),
  ),
  task(
    'number',
    app((value, set) => <InputNumber id="it" value={value} onChange={set} />),
    12,
    fill('Field', 12),
  ),
  task(
    'rating',
    app((value, set) => <Rate count={1} value={value} onChange={set} />, 0),
    1,
    click(/^radio/),
  ),
  task(
    'tabs',
    app(
      (value, set) => <Tabs activeKey={value} onChange={set} items={REGIONS.map((key) => ({ key, label: key }))} />,
      'North',
    ),
    'East',
    click('East'),
  ),
  task(
    'hover menu',
    app((value, set) => (
      <Dropdown menu={{ items: REGIONS.map((key) => ({ key, label: key })), onClick: ({ key }) => set(key) }}>
        <span>Go to {value}</span>
      </Dropdown>
    )),
    'East',
    hover('Go to'),
    click('East'),
  ),
  task(
    'table sort',
    app((_, set) => (
      <Table
        columns={columns}
        dataSource={REGIONS.map((key) => ({ key }))}
        onChange={(_, __, { order }) => set(order)}
      />
    )),
    'ascend',
    click(/^columnheader Name/),
  ),
  task(
    'upload',
    app((_, set) => (
      <Upload beforeUpload={({ name }) => (set(name), false)}>
        <button>Upload</button>
      </Upload>
    )),
    'notes.txt',
    fill(/^file/, 'notes.txt'),
  ),
];
