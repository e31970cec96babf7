import {
  Combobox,
  createListCollection,
  DatePicker,
  NumberInput,
  Select,
  Slider,
  Switch,
  TagsInput,
  useListCollection,
} from '@ark-ui/react';
import { fill, impossible, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn();
const field = (Kit, content, initial, props, read) =>
  app(
    (value, set) => (
      <Kit.Root value={value} onValueChange={(details) => set(details.value)} {...props}>
        <Kit.Label>Field</Kit.Label>
        {typeof content === 'function' ? content(value) : content}
      </Kit.Root>
    ),
    initial,
    read,
  );
const list = (Kit, items) => (
  <Kit.Positioner>
    <Kit.Content style={{ background: 'white', maxHeight: 200, overflow: 'auto' }}>
      {items.map((item) => (
        <Kit.Item key={item} item={item}>
          <Kit.ItemText>{item}</Kit.ItemText>
        </Kit.Item>
      ))}
    </Kit.Content>
  </Kit.Positioner>
);
const select = (initial, multiple) =>
  field(
    Select,
    <>
      <Select.Control>
        <Select.Trigger>
          <Select.ValueText placeholder="Choose" />
        </Select.Trigger>
      </Select.Control>
      {list(Select, REGIONS)}
    </>,
    initial,
    { multiple, collection: createListCollection({ items: REGIONS }) },
  );

function Search({ items, onChoose }) {
  const { collection, filter } = useListCollection({
    initialItems: items,
    filter: (label, words) => label.includes(words),
  });
  return (
    <Combobox.Root
      collection={collection}
      onInputValueChange={({ inputValue }) => filter(inputValue)}
      onValueChange={({ value }) => onChoose(value[0])}
    >
      <Combobox.Label>Field</Combobox.Label>
      <Combobox.Control>
        <Combobox.Input />
      </Combobox.Control>
      {list(Combobox, collection.items)}
    </Combobox.Root>
  );
}

const tags = (value) => (
  <TagsInput.Control style={{ display: 'flex', border: '1px solid' }}>
    {value.map((tag, index) => (
      <TagsInput.Item key={tag} index={index} value={tag}>
        <TagsInput.ItemPreview>
          <TagsInput.ItemText>{tag}</TagsInput.ItemText>
          <TagsInput.ItemDeleteTrigger>×</TagsInput.ItemDeleteTrigger>
        </TagsInput.ItemPreview>
      </TagsInput.Item>
    ))}
    <TagsInput.Input style={{ border: 0 }} />
  </TagsInput.Control>
);

export default [
  task('select', select(['North West']), ['West'], fill(/^combobox/, 'West')),
  task('multi-select', select(['North'], true), ['East', 'West'], fill(/^combobox/, 'East, West')),
  task(
    'combobox',
    app((_, set) => <Search items={ROOMS} onChoose={set} />),
    'Room 148',
    fill(/^combobox/, 'Room 148'),
  ),
  impossible(
    'missing option',
    app((_, set) => <Search items={REGIONS} onChoose={set} />),
    'North, North West',
    fill(/^combobox/, 'Mars'),
  ),
  task('tags', field(TagsInput, tags, ['old']), ['red', 'big'], fill(/^textbox/, 'red, big')),
  task(
    'date',
    field(
      DatePicker,
      <DatePicker.Control>
        <DatePicker.Input />
      </DatePicker.Control>,
      [],
      {},
      String,
    ),
    '2031-04-09',
    fill(/^textbox/, '2031-04-09'),
  ),
  task('number', field(NumberInput, <NumberInput.Input />, ''), '12', fill(/^spinbutton/, 12)),
  task(
    'slider',
    field(
      Slider,
      <Slider.Control style={{ height: 20, background: 'silver' }}>
        <Slider.Thumb index={0} style={{ width: 20, height: 20, background: 'navy' }} />
      </Slider.Control>,
      [10],
    ),
    [73],
    fill(/^slider/, 73),
  ),
  task(
    'switch',
    app(
      (value, set) => (
        <Switch.Root checked={value} onCheckedChange={({ checked }) => set(checked)}>
          <Switch.Label>Field</Switch.Label>
          <Switch.HiddenInput />
        </Switch.Root>
      ),
      false,
    ),
    true,
    fill('Field', true),
  ),
];
