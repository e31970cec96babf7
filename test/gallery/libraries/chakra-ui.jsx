import {
  ChakraProvider,
  Checkbox,
  Combobox,
  createListCollection,
  defaultSystem,
  Field,
  Menu,
  NumberInput,
  Portal,
  RadioGroup,
  Select,
  Slider,
  Switch,
  TagsInput,
  useListCollection,
} from '@chakra-ui/react';
import { click, fill, impossible, options, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn((content) => <ChakraProvider value={defaultSystem}>{content}</ChakraProvider>);
const regions = createListCollection({ items: options(REGIONS) });

const List = ({ of: Kind, items }) => (
  <Portal>
    <Kind.Positioner>
      <Kind.Content>
        {items.map((item) => (
          <Kind.Item item={item} key={item.value}>
            {item.label}
            <Kind.ItemIndicator />
          </Kind.Item>
        ))}
      </Kind.Content>
    </Kind.Positioner>
  </Portal>
);

const select = (initial, multiple) =>
  app(
    (value, set) => (
      <Select.Root
        collection={regions}
        multiple={multiple}
        value={value ?? []}
        onValueChange={({ value }) => set(value)}
      >
        <Select.HiddenSelect />
        <Select.Label>Field</Select.Label>
        <Select.Control>
          <Select.Trigger>
            <Select.ValueText placeholder="Choose" />
          </Select.Trigger>
          <Select.IndicatorGroup>
            <Select.Indicator />
          </Select.IndicatorGroup>
        </Select.Control>
        <List of={Select} items={regions.items} />
      </Select.Root>
    ),
    initial,
  );

function Rooms({ set }) {
  const { collection, filter } = useListCollection({
    initialItems: options(ROOMS),
    filter: (label, words) => label.includes(words),
    limit: 20,
  });
  return (
    <Combobox.Root
      collection={collection}
      onInputValueChange={({ inputValue }) => filter(inputValue)}
      onValueChange={({ value }) => set(value)}
    >
      <Combobox.Label>Field</Combobox.Label>
      <Combobox.Control>
        <Combobox.Input placeholder="Type to search" />
        <Combobox.IndicatorGroup>
          <Combobox.ClearTrigger />
          <Combobox.Trigger />
        </Combobox.IndicatorGroup>
      </Combobox.Control>
      <List of={Combobox} items={collection.items} />
    </Combobox.Root>
  );
}

const toggle = (Kind) =>
  app(
    (value, set) => (
      <Kind.Root checked={value} onCheckedChange={({ checked }) => set(checked)}>
        <Kind.HiddenInput />
        <Kind.Control />
        <Kind.Label>Field</Kind.Label>
      </Kind.Root>
    ),
    false,
  );

export default [
  task('select', select(['North West']), ['West'], fill(/^combobox/, 'West')),
  task('multi-select', select(['North'], true), ['East', 'West'], fill(/^combobox/, 'East, West')),
  impossible('missing option', select(), 'North, North West', fill(/^combobox/, 'Mars')),
  task(
    'combobox',
    app((_, set) => <Rooms set={set} />),
    ['Room 148'],
    fill(/^combobox/, 'Room 148'),
  ),
  task(
    'tags',
    app(
      (value, set) => (
        <TagsInput.Root value={value} onValueChange={({ value }) => set(value)}>
          <TagsInput.Label>Field</TagsInput.Label>
          <TagsInput.Control>
            <TagsInput.Items />
            <TagsInput.Input />
          </TagsInput.Control>
        </TagsInput.Root>
      ),
      [],
    ),
    ['red', 'big'],
    fill(/^textbox/, 'red, big'),
  ),
  task(
    'number',
    app(
      (value, set) => (
        <Field.Root>
          <Field.Label>Field</Field.Label>
          <NumberInput.Root value={value} onValueChange={({ value }) => set(value)}>
            <NumberInput.Control />
            <NumberInput.Input />
          </NumberInput.Root>
        </Field.Root>
      ),
      '1',
    ),
    '12',
    fill(/^spinbutton/, 12),
  ),
  task(
    'slider',
    app(
      (value, set) => (
        <Slider.Root value={value} onValueChange={({ value }) => set(value)}>
          <Slider.Label>Field</Slider.Label>
          <Slider.Control>
            <Slider.Track>
              <Slider.Range />
            </Slider.Track>
            <Slider.Thumbs />
          </Slider.Control>
        </Slider.Root>
      ),
      [10],
    ),
    [73],
    fill(/^slider/, 73),
  ),
  task('switch', toggle(Switch), true, fill('Field', true)),
  task('checkbox', toggle(Checkbox), true, fill('Field', true)),
  task(
    'radio',
    app(
      (value, set) => (
        <RadioGroup.Root value={value} onValueChange={({ value }) => set(value)}>
          {REGIONS.map((label) => (
            <RadioGroup.Item key={label} value={label}>
              <RadioGroup.ItemHiddenInput />
              <RadioGroup.ItemIndicator />
              <RadioGroup.ItemText>{label}</RadioGroup.ItemText>
            </RadioGroup.Item>
          ))}
        </RadioGroup.Root>
      ),
      'North',
    ),
    'East',
    fill('East', true),
  ),
  task(
    'menu',
    app((_, set) => (
      <Menu.Root onSelect={({ value }) => set(value)}>
        <Menu.Trigger>Move</Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content>
              {REGIONS.map((label) => (
                <Menu.Item key={label} value={label}>
                  {label}
                </Menu.Item>
              ))}
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
    )),
    'East',
    click('Move'),
    click('East'),
  ),
];
