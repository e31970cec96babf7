import {
  Button,
  Dialog,
  DialogTrigger,
  Menu,
  MenuItem,
  MenuTrigger,
  Modal,
  ModalOverlay,
  Popover,
} from 'react-aria-components';
import { BACKDROP, BOX, choose, Form, render } from './app.jsx';

render(
  <>
    <DialogTrigger>
      <Button>Profile</Button>
      <ModalOverlay isDismissable style={BACKDROP}>
        <Modal style={BOX}>
          <Dialog aria-label="Your details">
            <Form />
          </Dialog>
        </Modal>
      </ModalOverlay>
    </DialogTrigger>
    <MenuTrigger>
      <Button>Account</Button>
      <Popover>
        <Menu>
          <MenuItem onAction={choose}>Log out</MenuItem>
        </Menu>
      </Popover>
    </MenuTrigger>
  </>,
);
