import { Button, DatePicker, Dropdown, Form, Input, InputNumber, Pagination, Radio, Select, Tabs } from 'antd';
import { options, reactIn } from '../../../../gallery/tasks.jsx';

const app = reactIn();

const signIn = app((value, set) =>
  value ? (
    <p>Welcome back.</p>
  ) : (
    <Form name="in" layout="vertical" onFinish={set}>
      <h1>Sign in</h1>
      <Form.Item name="user" label="Username">
        <Input />
      </Form.Item>
      <Form.Item name="password" label="Password">
        <Input.Password />
      </Form.Item>
      <Button htmlType="submit" type="primary">
        Sign in
      </Button>{' '}
      <Button type="link">Forgot your password?</Button>
    </Form>
  ),
);

const booking = app((value, set) => (
  <Form
    name="book"
    layout="vertical"
    initialValues={{ guests: 1, board: 'Room only' }}
    onFinish={({ arrival, ...rest }) => set({ ...rest, arrival: arrival?.format('YYYY-MM-DD') })}
  >
    <h1>Book a room</h1>
    <Form.Item name="room" label="Room">
      <Select options={options(['Single', 'Double', 'Suite'])} />
    </Form.Item>
    <Form.Item name="arrival" label="Arrival">
      <DatePicker />
    </Form.Item>
    <Form.Item name="guests" label="Guests">
      <InputNumber min={1} />
    </Form.Item>
    <Form.Item name="board" label="Board">
      <Radio.Group options={['Room only', 'Breakfast', 'Half board']} />
    </Form.Item>
    <Button htmlType="submit" type="primary">
      Book
    </Button>
    {value && <p>Your booking is confirmed.</p>}
  </Form>
));

const project = app(
  (value, set) => (
    <>
      <h1>Project Atlas</h1>
      <Dropdown
        trigger={['click']}
        menu={{
          items: ['Duplicate', 'Archive', 'Export'].map((key) => ({ key, label: key })),
          onClick: ({ key }) => set({ ...value, action: key }),
        }}
      >
        <Button>Actions</Button>
      </Dropdown>
      {value.action && <p>{value.action}: done.</p>}
      <Tabs
        activeKey={value.tab}
        onChange={(tab) => set({ ...value, tab })}
        items={['Overview', 'Members', 'Billing'].map((key) => ({
          key,
          label: key,
          children: `This is the ${key.toLowerCase()} section.`,
        }))}
      />
      <Pagination total={50} current={value.page} onChange={(page) => set({ ...value, page })} />
    </>
  ),
  { tab: 'Overview', page: 1 },
);

export default [
  {
    name: 'antd-sign-in',
    prompt: 'Log me in as tester with the password plum-tree-9.',
    mount: signIn,
    wanted: { user: 'tester', password: 'plum-tree-9' },
  },
  {
    name: 'antd-booking',
    prompt: 'Book a double room for 2 guests, arriving on 14 March 2031, with breakfast.',
    mount: booking,
    wanted: { room: 'Double', arrival: '2031-03-14', guests: 2, board: 'Breakfast' },
  },
  { name: 'antd-tab', prompt: 'Show me the billing section.', mount: project, wanted: { tab: 'Billing', page: 1 } },
  {
    name: 'antd-menu',
    prompt: 'Archive this project. It is under Actions.',
    mount: project,
    wanted: { tab: 'Overview', page: 1, action: 'Archive' },
  },
];
