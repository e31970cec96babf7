import { ContextMenu, HoverCard, Select, Slider, Switch } from 'radix-ui';
import { click, drag, fill, hover, impossible, mouse, reactIn, REGIONS, ROOMS, task } from '../tasks.jsx';

const app = reactIn();
const panel = { background: 'white', border: '1px solid' };
const select = (labels) =>
  app((value, set) => (
    <Select.Root value={value ?? ''} onValueChange={set}>
      <Select.Trigger aria-label="Field">
        <Select.Value placeholder="Choose" />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content style={panel}>
          <Select.Viewport>
            {labels.map((label) => (
              <Select.Item key={label} value={label}>
                <Select.ItemText>{label}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  ));
const slider = app(
  (value, set) => (
    <Slider.Root
      value={[value]}
      step={10}
      onValueChange={([next]) => set(next)}
      style={{ position: 'relative', display: 'flex', width: 400, height: 20 }}
    >
      <Slider.Track style={{ flex: 1, background: 'silver' }} />
      <Slider.Thumb aria-label="Field" style={{ display: 'block', width: 20, height: 20, background: 'navy' }} />
    </Slider.Root>
  ),
  10,
);

export default [
  task('long select', select(ROOMS), 'Room 148', fill('Field', 'Room 148')),
  impossible('missing option', select(REGIONS), 'North, North West', fill('Field', 'Mars')),
  task('slider', slider, 70, fill('Field', 70)),
  task('slider, dragged', slider, 60, drag('Field', { x: 200, y: 0 })),
  task(
    'switch',
    app(
      (value, set) => (
        <Switch.Root aria-label="Field" checked={value} onCheckedChange={set} style={{ width: 40, height: 20 }} />
      ),
      false,
    ),
    true,
    fill('Field', true),
  ),
  task(
    'context menu',
    app((_, set) => (
      <ContextMenu.Root>
        <ContextMenu.Trigger>Report.pdf</ContextMenu.Trigger>
        <ContextMenu.Portal>
          <ContextMenu.Content style={panel}>
            <ContextMenu.Item onSelect={() => set('renamed')}>Rename</ContextMenu.Item>
          </ContextMenu.Content>
        </ContextMenu.Portal>
      </ContextMenu.Root>
    )),
    'renamed',
    mouse('right-click', 'Report.pdf'),
    click('Rename'),
  ),
  task(
    'hover card',
    app((value, set) => (
      <HoverCard.Root>
        <HoverCard.Trigger>Profile</HoverCard.Trigger>
        <HoverCard.Portal>
          <HoverCard.Content style={panel}>
            <button onClick={() => set('followed')}>{value ?? 'Follow'}</button>
          </HoverCard.Content>
        </HoverCard.Portal>
      </HoverCard.Root>
    )),
    'followed',
    hover('Profile'),
    click('Follow'),
  ),
];
