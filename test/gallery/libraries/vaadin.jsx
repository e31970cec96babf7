import '@vaadin/checkbox';
import '@vaadin/combo-box';
import '@vaadin/date-picker';
import '@vaadin/multi-select-combo-box';
import '@vaadin/number-field';
import '@vaadin/select';
import '@vaadin/tabs';
import '@vaadin/time-picker';
import { click, fill, gap, impossible, options, plain, REGIONS, ROOMS, task } from '../tasks.jsx';

const field = (name, properties, state = 'value') =>
  plain(`<vaadin-${name} label="Field" style="width:400px"></vaadin-${name}>`, ($) => {
    const element = Object.assign($('*'), properties);
    return () => element[state] || null;
  });
const tabs = plain(
  `<vaadin-tabs>${REGIONS.map((label) => `<vaadin-tab>${label}</vaadin-tab>`).join('')}</vaadin-tabs>`,
  ($) => () => REGIONS[$('*').selected],
);
const FIELD = /^(combobox|textbox|spinbutton|button.*Field)/;

export default [
  task('select', field('select', { items: options(REGIONS), value: 'North West' }), 'West', fill(FIELD, 'West')),
  task('combobox', field('combo-box', { items: ROOMS }), 'Room 148', fill(FIELD, 'Room 148')),
  impossible('missing option', field('combo-box', { items: REGIONS }), 'North, North West', fill(FIELD, 'Mars')),
  task(
    'multi-select',
    field('multi-select-combo-box', { items: REGIONS, selectedItems: ['North'] }, 'selectedItems'),
    ['East', 'West'],
    fill(FIELD, 'East, West'),
  ),
  gap(task('date', field('date-picker'), '2029-04-09', fill(FIELD, '2029-04-09'))),
  gap(task('time', field('time-picker'), '18:30', fill(FIELD, '18:30'))),
  task('number', field('number-field', { value: '1' }), '12', fill(FIELD, 12)),
  task('checkbox', field('checkbox', {}, 'checked'), true, fill('Field', true)),
  task('tabs', tabs, 'East', click('East')),
];
