import * as reka from 'reka-ui';
import { fill, impossible, task, vueIn } from '../tasks.jsx';

const app = vueIn((application) => {
  for (const [name, component] of Object.entries(reka)) if (/^[A-Z]/.test(name)) application.component(name, component);
});
const PANEL = 'style="background:white;max-height:200px;overflow:auto" position="popper"';
const select = (attributes, initial) =>
  app(
    `<SelectRoot v-model="value" ${attributes}><SelectTrigger aria-label="Field"><SelectValue placeholder="Choose" /></SelectTrigger>
    <SelectPortal><SelectContent ${PANEL}><SelectViewport><SelectItem v-for="label in REGIONS" :value="label"><SelectItemText>{{ label }}</SelectItemText></SelectItem>
    </SelectViewport></SelectContent></SelectPortal></SelectRoot>`,
    initial,
  );
const combobox = (labels) =>
  app(`<ComboboxRoot v-model="value"><ComboboxAnchor><ComboboxInput aria-label="Field" /></ComboboxAnchor>
    <ComboboxContent ${PANEL}><ComboboxItem v-for="label in ${labels}" :value="label">{{ label }}</ComboboxItem></ComboboxContent></ComboboxRoot>`);
const segments = (kind) =>
  app(
    `<${kind}Root v-model="value" v-slot="{ segments }" style="display:flex"><${kind}Input v-for="{ part, value } in segments" :part="part">{{ value }}</${kind}Input></${kind}Root>`,
    undefined,
    String,
  );

export default [
  task('select', select('', 'North West'), 'West', fill(/^combobox/, 'West')),
  task('multi-select', select('multiple', ['North']), ['East', 'West'], fill(/^combobox/, 'East, West')),
  task('combobox', combobox('ROOMS'), 'Room 148', fill(/^combobox/, 'Room 148')),
  impossible('missing option', combobox('REGIONS'), 'North, North West', fill(/^combobox/, 'Mars')),
  task(
    'tags',
    app(
      `<TagsInputRoot v-model="value" style="display:flex;border:1px solid"><TagsInputItem v-for="tag in value" :key="tag" :value="tag"><TagsInputItemText /><TagsInputItemDelete>×</TagsInputItemDelete></TagsInputItem><TagsInputInput style="border:0" /></TagsInputRoot>`,
      ['old'],
    ),
    ['red', 'big'],
    fill(/^textbox/, 'red, big'),
  ),
  task('date', segments('DateField'), '2031-04-09', fill(/^spinbutton/, '2031-04-09')),
  task(
    'number',
    app('<NumberFieldRoot v-model="value"><NumberFieldInput aria-label="Field" /></NumberFieldRoot>', 1),
    1234,
    fill('Field', 1234),
  ),
  task(
    'slider',
    app(
      '<SliderRoot v-model="value" style="position:relative;display:flex;height:20px;background:silver"><SliderThumb style="width:20px;height:20px;background:navy" /></SliderRoot>',
      [10],
    ),
    [73],
    fill(/^slider/, 73),
  ),
  task(
    'switch',
    app('<SwitchRoot v-model="value" style="width:40px;height:20px" />', false),
    true,
    fill(/^switch/, true),
  ),
];
