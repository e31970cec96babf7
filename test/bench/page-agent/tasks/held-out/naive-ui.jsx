import naive from 'naive-ui';
import { vueIn } from '../../../../gallery/tasks.jsx';

const app = vueIn(naive);

const contact = app(
  `<h1>Contact us</h1><n-form>
   <n-form-item label="Name"><n-input v-model:value="value.name" :input-props="{ 'aria-label': 'Name' }" /></n-form-item>
   <n-form-item label="Email"><n-input v-model:value="value.email" :input-props="{ 'aria-label': 'Email' }" /></n-form-item>
   <n-form-item label="Topic"><n-select v-model:value="value.topic" :options="options(['Sales', 'Returns', 'Press'])" /></n-form-item>
   <n-button @click="value.sent = [value.name, value.email, value.topic]">Send</n-button></n-form>
   <p v-if="value.sent">We have your message.</p>`,
  { name: '', email: '', topic: null },
  ({ sent }) => sent,
);

const sharing = app(
  `<h1>Sharing</h1><n-space vertical>
   <n-checkbox v-model:checked="value.comments">Allow comments</n-checkbox>
   <n-checkbox v-model:checked="value.downloads">Allow downloads</n-checkbox>
   <n-radio-group v-model:value="value.audience" name="audience"><n-radio value="Private">Private</n-radio><n-radio value="Team">Team</n-radio><n-radio value="Public">Public</n-radio></n-radio-group>
   </n-space>`,
  { comments: false, downloads: true, audience: 'Private' },
);

const devices = app(
  `<h1>Devices</h1><n-list><n-list-item v-for="name in value" :key="name">{{ name }}<template #suffix>
   <n-popconfirm positive-text="Yes" negative-text="No" @positive-click="value = value.filter((other) => other !== name)">
   <template #trigger><n-button>Unlink</n-button></template>Unlink {{ name }}?</n-popconfirm></template></n-list-item></n-list>`,
  ['Laptop', 'Tablet', 'Phone'],
);

export default [
  {
    name: 'naive-contact',
    prompt: 'Contact them about returns. My name is Robin, and my email is robin@example.com.',
    mount: contact,
    wanted: ['Robin', 'robin@example.com', 'Returns'],
  },
  {
    name: 'naive-checkbox',
    prompt: 'Let people comment on this.',
    mount: sharing,
    wanted: { comments: true, downloads: true, audience: 'Private' },
  },
  {
    name: 'naive-sharing',
    prompt: 'Make it public, but block downloads.',
    mount: sharing,
    wanted: { comments: false, downloads: false, audience: 'Public' },
  },
  { name: 'naive-unlink', prompt: 'Unlink my tablet.', mount: devices, wanted: ['Laptop', 'Phone'] },
];
