import Antd from 'ant-design-vue';
import { vueIn } from '../../../../gallery/tasks.jsx';

const app = vueIn(Antd);

const rental = app(
  `<h1>Rent a bike</h1><a-form name="rent" layout="vertical" :model="value">
   <a-form-item label="Station" name="station"><a-select v-model:value="value.station" :options="options(['Old Town', 'University', 'Riverside'])" /></a-form-item>
   <a-form-item label="Day" name="day"><a-date-picker v-model:value="value.day" value-format="YYYY-MM-DD" /></a-form-item>
   <a-form-item label="Bikes" name="bikes"><a-input-number v-model:value="value.bikes" :min="1" /></a-form-item>
   <a-form-item label="Phone" name="phone"><a-input v-model:value="value.phone" /></a-form-item>
   <a-checkbox v-model:checked="value.helmets">Add helmets</a-checkbox>
   <a-button type="primary" @click="value.sent = { ...value }">Reserve</a-button></a-form>
   <p v-if="value.sent">Your bikes are reserved.</p>`,
  { bikes: 1, phone: '', helmets: false },
  ({ sent }) => sent,
);

const jobs = app(
  `<h1>Jobs</h1><a-table :pagination="false" :data-source="['Backup', 'Import', 'Cleanup'].map((key) => ({ key }))"
   :columns="[{ title: 'Job', dataIndex: 'key' }, { title: 'Action', key: 'action' }]">
   <template #bodyCell="{ column, record }"><template v-if="column.key === 'action'">
   <span v-if="value.includes(record.key)">Running</span><a-button v-else @click="value.push(record.key)">Start</a-button></template></template></a-table>`,
  [],
);

const results = app(
  `<h1>Results</h1><p>Page {{ value }} of 6</p><a-pagination v-model:current="value" :total="60" :show-size-changer="false" />`,
  1,
);

const parcel = app(
  `<h1>Track a parcel</h1><a-input-search placeholder="Tracking number" enter-button="Track" @search="(number) => (value = number)" />
   <p v-if="value">Parcel {{ value }} is on its way.</p>`,
);

export default [
  {
    name: 'antdv-rental',
    prompt: 'Reserve 2 bikes with helmets at Riverside for 9 August 2031. My phone is 5550142.',
    mount: rental,
    wanted: { station: 'Riverside', day: '2031-08-09', bikes: 2, phone: '5550142', helmets: true },
  },
  { name: 'antdv-row', prompt: 'Start the import job.', mount: jobs, wanted: ['Import'] },
  { name: 'antdv-page', prompt: 'Go to page 4 of the results.', mount: results, wanted: 4 },
  { name: 'antdv-track', prompt: 'Track parcel ZX-4471.', mount: parcel, wanted: 'ZX-4471' },
];
