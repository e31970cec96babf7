import Dialog from '@mui/material/Dialog';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState } from 'react';
import { choose, Form, render } from './app.jsx';

function App() {
  const [open, setOpen] = useState(false);
  const [anchor, setAnchor] = useState(null);
  return (
    <>
      <button onClick={() => setOpen(true)}>Profile</button>
      <Dialog open={open} onClose={() => setOpen(false)}>
        <Form />
      </Dialog>
      <button onClick={(event) => setAnchor(event.target)}>Account</button>
      <Menu open={!!anchor} anchorEl={anchor} onClose={() => setAnchor(null)}>
        <MenuItem onClick={(event) => (choose(event), setAnchor(null))}>Log out</MenuItem>
      </Menu>
    </>
  );
}

render(<App />);
