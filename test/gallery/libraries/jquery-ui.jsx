import 'jquery-ui/dist/themes/base/jquery-ui.css';
import jQuery from 'jquery';
import { click, drag, fill, isoDate, plain, press, REGIONS, selectHtml, task } from '../tasks.jsx';

window.jQuery = jQuery;
const widget = (html, start) =>
  plain(html, async ($) => {
    await import('jquery-ui/dist/jquery-ui.js');
    return start(jQuery($('#it')));
  });
const INPUT = '<label for="it">Field</label><input id="it">';
const slider = widget('<div id="it"></div><p>Volume: <b>10</b></p>', (it) => {
  it.slider({ value: 10, slide: (_, { value }) => jQuery('b').text(value) });
  return () => it.slider('value');
});
const BOX = 'style="width:100px;height:100px;border:1px solid"';

export default [
  task(
    'tabs',
    widget(
      '<div id="it"><ul><li><a href="#a">One</a><li><a href="#b">Two</a></ul><p id="a">First<p id="b">Second</div>',
      (it) => (it.tabs(), () => it.tabs('option', 'active')),
    ),
    1,
    click('Two'),
  ),
  task(
    'select menu',
    widget(selectHtml(REGIONS), (it) => (it.selectmenu(), () => it.val())),
    'West',
    fill(/^combobox/, 'West'),
  ),
  task(
    'autocomplete',
    widget(
      INPUT,
      (it) => (
        it.autocomplete({ source: REGIONS, select: (_, { item }) => void it.data('chosen', item.value) }),
        () => it.data('chosen')
      ),
    ),
    'West',
    fill('Field', 'West'),
  ),
  task(
    'date',
    widget(INPUT, (it) => (it.datepicker(), () => isoDate(it.datepicker('getDate')))),
    '2025-04-09',
    fill('Field', '2025-04-09'),
  ),
  task(
    'spinner',
    widget(INPUT, (it) => (it.spinner(), () => it.spinner('value'))),
    7,
    fill('Field', 7),
  ),
  task('slider', slider, 73, fill(/^slider/, 73)),
  task('slider, by keys', slider, 15, press('ArrowRight', /^slider/, 5)),
  task(
    'sortable',
    widget('<ul id="it"><li>One<li>Two<li>Three<li>Four</ul>', (it) => (it.sortable(), () => it.text())),
    'TwoThreeOneFour',
    drag('One', 'Three'),
  ),
  task(
    'droppable',
    widget(
      `<div id="it" ${BOX}>Card</div><div id="bin" ${BOX}>Bin</div>`,
      (it) => (
        it.draggable(),
        jQuery('#bin').droppable({ drop: () => it.data('binned', true) }),
        () => it.data('binned')
      ),
    ),
    true,
    drag('Card', 'Bin'),
  ),
  task(
    'resizable',
    widget(
      `<div id="it" ${BOX}>Card</div>`,
      (it) => (it.resizable({ handles: 'se' }), () => Math.round(it.width() / 10)),
    ),
    15,
    drag(/^draggable/, { x: 50, y: 20 }),
  ),
];
