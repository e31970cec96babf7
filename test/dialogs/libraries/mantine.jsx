import { MantineProvider, Menu, Modal } from '@mantine/core';
import '@mantine/core/styles.css';
import { useState } from 'react';
import { choose, Form, render } from './app.jsx';

function App() {
  const [open, setOpen] = useState(false);
  return (
    <MantineProvider>
      <button onClick={() => setOpen(true)}>Profile</button>
      <Modal opened={open} onClose={() => setOpen(false)} title="Your details">
        <Form />
      </Modal>
      <Menu>
        <Menu.Target>
          <button>Account</button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={choose}>Log out</Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </MantineProvider>
  );
}

render(<App />);
