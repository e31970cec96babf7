import {
  Accordion,
  Button,
  Group,
  MantineProvider,
  MultiSelect,
  SegmentedControl,
  Switch,
  Textarea,
  TextInput,
  Title,
} from '@mantine/core';
import '@mantine/core/styles.css';
import { reactIn } from '../../../../gallery/tasks.jsx';

const app = reactIn((content) => <MantineProvider>{content}</MantineProvider>);

const profile = app(
  (value, set) => (
    <>
      <Title>Profile</Title>
      <TextInput
        label="Display name"
        value={value.name}
        onChange={(event) => set({ ...value, name: event.target.value })}
      />
      <Textarea label="About" defaultValue="Gardener" />
      <Group mt="md">
        <Button variant="default">Discard</Button>
        <Button onClick={() => set({ ...value, saved: value.name })}>Save changes</Button>
      </Group>
      {value.saved && <p>Saved.</p>}
    </>
  ),
  { name: 'Fern' },
  ({ saved }) => saved,
);

const report = app(
  (value, set) => (
    <>
      <Title>Sales report</Title>
      <SegmentedControl
        data={['Day', 'Week', 'Month']}
        value={value.period}
        onChange={(period) => set({ ...value, period })}
      />
      <MultiSelect
        label="Regions"
        data={['Africa', 'Asia', 'Europe', 'Oceania']}
        value={value.regions}
        onChange={(regions) => set({ ...value, regions })}
      />
    </>
  ),
  { period: 'Day', regions: [] },
);

const account = app(
  (value, set) => (
    <>
      <Title>Account</Title>
      <Accordion>
        <Accordion.Item value="privacy">
          <Accordion.Control>Privacy</Accordion.Control>
          <Accordion.Panel>Your profile is public.</Accordion.Panel>
        </Accordion.Item>
        <Accordion.Item value="alerts">
          <Accordion.Control>Notifications</Accordion.Control>
          <Accordion.Panel>
            <Switch
              label="Email"
              checked={value.email}
              onChange={(event) => set({ ...value, email: event.target.checked })}
            />
            <Switch
              label="Text messages"
              checked={value.text}
              onChange={(event) => set({ ...value, text: event.target.checked })}
            />
          </Accordion.Panel>
        </Accordion.Item>
      </Accordion>
    </>
  ),
  { email: true, text: false },
);

export default [
  { name: 'mantine-rename', prompt: 'Change my display name to Moss and save.', mount: profile, wanted: 'Moss' },
  {
    name: 'mantine-period',
    prompt: 'View the report by month.',
    mount: report,
    wanted: { period: 'Month', regions: [] },
  },
  {
    name: 'mantine-regions',
    prompt: 'Limit the report to Asia and Europe.',
    mount: report,
    wanted: { period: 'Day', regions: ['Asia', 'Europe'] },
  },
  {
    name: 'mantine-accordion',
    prompt: 'Turn off email notifications.',
    mount: account,
    wanted: { email: false, text: false },
  },
];
