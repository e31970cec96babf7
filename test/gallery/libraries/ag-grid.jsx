import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';
import { click, drag, fill, mouse, plain, press, REGIONS, task } from '../tasks.jsx';

ModuleRegistry.registerModules([AllCommunityModule]);

const grid = (settings, read) =>
  plain('<div style="height:350px"></div>', ($) => {
    const rowData = REGIONS.map((region, index) => ({ region, stock: 10 + index }));
    const api = createGrid($('div'), {
      columnDefs: [{ field: 'region' }, { field: 'stock', editable: true }],
      rowData,
      ...settings,
    });
    return () => read(api);
  });
const row = (api, index) => api.getDisplayedRowAtIndex(index).data;

export default [
  task(
    'sort',
    grid({}, (api) => row(api, 0).region),
    'East',
    click(/Region/),
  ),
  task(
    'edit a cell',
    grid({}, (api) => row(api, 2).stock),
    99,
    mouse('double-click', '12'),
    fill(/= "12"/, 99),
    press('Enter'),
  ),
  task(
    'select a row',
    grid(
      { rowSelection: { mode: 'singleRow', enableClickSelection: true } },
      (api) => api.getSelectedRows()[0]?.region,
    ),
    'South',
    click('South'),
  ),
  task(
    'move a column',
    grid({}, (api) => api.getAllDisplayedColumns()[0].getId()),
    'stock',
    drag(/Region/, /Stock/),
  ),
];
