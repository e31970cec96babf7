import Dropdown from 'antd/es/dropdown';
import Modal from 'antd/es/modal';
import { useState } from 'react';
import { choose, Form, render } from './app.jsx';

function App() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>Profile</button>
      <Modal open={open} onCancel={() => setOpen(false)} footer={null} title="Your details">
        <Form />
      </Modal>
      <Dropdown trigger={['click']} menu={{ items: [{ key: 'out', label: 'Log out', onClick: choose }] }}>
        <button>Account</button>
      </Dropdown>
    </>
  );
}

render(<App />);
