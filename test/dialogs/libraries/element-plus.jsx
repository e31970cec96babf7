import { ElDialog, ElDropdown, ElDropdownItem, ElDropdownMenu } from 'element-plus';
import 'element-plus/dist/index.css';
import { createApp, h, ref } from 'vue';
import { choose, save, write } from './app.jsx';

const open = ref(false);
const form = () =>
  h('form', { onSubmit: save }, [
    h('label', ['Name ', h('input', { name: 'name', '^value': 'Ada' })]),
    h('button', 'Save'),
  ]);

write('');
createApp(() => [
  h('button', { onClick: () => (open.value = true) }, 'Profile'),
  h(
    ElDialog,
    { modelValue: open.value, 'onUpdate:modelValue': (value) => (open.value = value), title: 'Your details' },
    form,
  ),
  h(
    ElDropdown,
    { trigger: 'click' },
    {
      default: () => h('button', 'Account'),
      dropdown: () => h(ElDropdownMenu, () => h(ElDropdownItem, { onClick: choose }, () => 'Log out')),
    },
  ),
]).mount('main');
