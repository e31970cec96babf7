import { createVuetify } from 'vuetify/dist/vuetify.esm.js';
import 'vuetify/dist/vuetify.css';
import { vueIn } from '../../../../gallery/tasks.jsx';

const app = vueIn(createVuetify());

const newsletter = app(
  `<h1>Newsletter</h1>
   <v-text-field label="Email" v-model="value.email" />
   <v-select label="Frequency" :items="['Daily', 'Weekly', 'Monthly']" v-model="value.frequency" />
   <v-checkbox label="I accept the terms" v-model="value.terms" />
   <v-btn @click="value.sent = [value.email, value.frequency, value.terms]">Subscribe</v-btn>
   <p v-if="value.sent">Thank you for subscribing.</p>`,
  { email: '', frequency: 'Daily', terms: false },
  ({ sent }) => sent,
);

const player = app(
  `<h1>Player</h1>
   <v-tabs v-model="value.tab"><v-tab value="queue">Queue</v-tab><v-tab value="lyrics">Lyrics</v-tab><v-tab value="credits">Credits</v-tab></v-tabs>
   <v-switch label="Shuffle" v-model="value.shuffle" />
   <v-switch label="Repeat" v-model="value.repeat" />`,
  { tab: 'queue', shuffle: true, repeat: false },
);

const drafts = app(
  `<h1>Drafts</h1><p>{{ value.count }} drafts</p>
   <v-btn>New draft</v-btn> <v-btn @click="value.asking = true">Discard all</v-btn>
   <v-dialog v-model="value.asking" width="320"><v-card title="Discard every draft?"><v-card-actions>
     <v-btn @click="value.asking = false">Back</v-btn><v-btn @click="value.count = 0; value.asking = false">Confirm</v-btn>
   </v-card-actions></v-card></v-dialog>`,
  { count: 4, asking: false },
  ({ count }) => count,
);

export default [
  {
    name: 'vuetify-subscribe',
    prompt: 'Subscribe reader@example.com to the monthly newsletter. I accept the terms.',
    mount: newsletter,
    wanted: ['reader@example.com', 'Monthly', true],
  },
  {
    name: 'vuetify-tab',
    prompt: 'Open the lyrics.',
    mount: player,
    wanted: { tab: 'lyrics', shuffle: true, repeat: false },
  },
  {
    name: 'vuetify-switches',
    prompt: 'Turn shuffle off and repeat on.',
    mount: player,
    wanted: { tab: 'queue', shuffle: false, repeat: true },
  },
  { name: 'vuetify-confirm', prompt: 'Throw away all my drafts.', mount: drafts, wanted: 0 },
];
