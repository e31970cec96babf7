import { Dialog } from '@ark-ui/react/dialog';
import { Menu } from '@ark-ui/react/menu';
import { Portal } from '@ark-ui/react/portal';
import { BACKDROP, BOX, choose, Form, render } from './app.jsx';

render(
  <>
    <Dialog.Root>
      <Dialog.Trigger>Profile</Dialog.Trigger>
      <Portal>
        <Dialog.Backdrop style={BACKDROP} />
        <Dialog.Positioner>
          <Dialog.Content style={BOX}>
            <Dialog.Title>Your details</Dialog.Title>
            <Form />
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
    <Menu.Root onSelect={choose}>
      <Menu.Trigger>Account</Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content>
            <Menu.Item value="out">Log out</Menu.Item>
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  </>,
);
