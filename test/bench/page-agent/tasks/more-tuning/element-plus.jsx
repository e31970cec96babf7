import ElementPlus from 'element-plus';
import 'element-plus/dist/index.css';
import { vueIn } from '../../../../gallery/tasks.jsx';

const app = vueIn(ElementPlus);

const expense = app(
  `<h1>New expense</h1><el-form label-position="top">
   <el-form-item label="Description"><el-input v-model="value.description" /></el-form-item>
   <el-form-item label="Amount"><el-input-number v-model="value.amount" /></el-form-item>
   <el-form-item label="Category"><el-select v-model="value.category" :options="options(['Meals', 'Travel', 'Office'])" /></el-form-item>
   <el-form-item label="Date"><el-date-picker v-model="value.date" value-format="YYYY-MM-DD" /></el-form-item>
   <el-checkbox v-model="value.billable">Billable</el-checkbox>
   <el-button type="primary" @click="value.sent = { ...value }">Submit</el-button></el-form>
   <p v-if="value.sent">Your expense was submitted.</p>`,
  { description: '', amount: 0, billable: false },
  ({ sent }) => sent,
);

const requests = app(
  `<h1>Leave requests</h1><el-table :data="[{ id: 'LR-7', days: 2 }, { id: 'LR-8', days: 10 }, { id: 'LR-9', days: 5 }]">
   <el-table-column prop="id" label="Request" /><el-table-column prop="days" label="Days" />
   <el-table-column v-slot="{ row }"><span v-if="value.includes(row.id)">Approved</span><el-button v-else @click="value.push(row.id)">Approve</el-button></el-table-column>
   </el-table>`,
  [],
);

const delivery = app(
  `<h1>Delivery</h1>
   <el-radio-group v-model="value.way"><el-radio value="Courier">Courier</el-radio><el-radio value="Locker">Locker</el-radio><el-radio value="Shop">Collect in shop</el-radio></el-radio-group>
   <el-form-item label="Note for the driver"><el-input type="textarea" v-model="value.note" /></el-form-item>`,
  { way: 'Courier', note: '' },
);

export default [
  {
    name: 'element-expense',
    prompt: 'Submit a billable travel expense of 48 on 2031-02-10, described as "Taxi".',
    mount: expense,
    wanted: { description: 'Taxi', amount: 48, category: 'Travel', date: '2031-02-10', billable: true },
  },
  { name: 'element-row', prompt: 'Approve request LR-9.', mount: requests, wanted: ['LR-9'] },
  {
    name: 'element-radio',
    prompt: 'I will collect it in the shop.',
    mount: delivery,
    wanted: { way: 'Shop', note: '' },
  },
  {
    name: 'element-note',
    prompt: 'Leave the driver this note: "Ring twice"',
    mount: delivery,
    wanted: { way: 'Courier', note: 'Ring twice' },
  },
];
