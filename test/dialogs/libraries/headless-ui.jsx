import { Dialog, DialogPanel, Menu, MenuButton, MenuItem, MenuItems } from '@headlessui/react';
import { useState } from 'react';
import { BACKDROP, BOX, choose, Form, render } from './app.jsx';

function App() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>Profile</button>
      <Dialog open={open} onClose={setOpen}>
        <div style={BACKDROP} />
        <DialogPanel style={BOX}>
          <Form />
        </DialogPanel>
      </Dialog>
      <Menu>
        <MenuButton>Account</MenuButton>
        <MenuItems anchor="bottom">
          <MenuItem>
            <button onClick={choose}>Log out</button>
          </MenuItem>
        </MenuItems>
      </Menu>
    </>
  );
}

render(<App />);
