import { Dialog, DropdownMenu } from 'radix-ui';
import { BACKDROP, BOX, choose, Form, render } from './app.jsx';

render(
  <>
    <Dialog.Root>
      <Dialog.Trigger>Profile</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay style={BACKDROP} />
        <Dialog.Content style={BOX} aria-describedby={undefined}>
          <Dialog.Title>Your details</Dialog.Title>
          <Form />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>Account</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content>
          <DropdownMenu.Item onSelect={choose}>Log out</DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  </>,
);
