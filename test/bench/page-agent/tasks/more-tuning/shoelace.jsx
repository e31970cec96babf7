import '@shoelace-style/shoelace/dist/shoelace.js';
import '@shoelace-style/shoelace/dist/themes/light.css';
import { plain } from '../../../../gallery/tasks.jsx';

const thermostat = plain(
  `<h1>Living room</h1><sl-range label="Temperature" min="10" max="30" value="18"></sl-range>
   <sl-select label="Mode" value="Heat">${['Heat', 'Cool', 'Auto'].map((mode) => `<sl-option value="${mode}">${mode}</sl-option>`).join('')}</sl-select>`,
  ($) => () => [$('sl-range').value, $('sl-select').value],
);

const photos = plain(
  `<h1>Photos</h1><sl-dropdown><sl-button slot="trigger" caret>Sort by</sl-button>
   <sl-menu>${['Name', 'Date taken', 'File size'].map((order) => `<sl-menu-item value="${order}">${order}</sl-menu-item>`).join('')}</sl-menu></sl-dropdown>
   <p>Sorted by <b>Name</b></p>`,
  ($) => {
    $('sl-menu').addEventListener('sl-select', ({ detail }) => ($('b').textContent = detail.item.value));
    return () => $('b').textContent;
  },
);

const basket = plain(
  `<h1>Basket</h1><p>Total: 60 euros</p><sl-input label="Voucher code"></sl-input><sl-button>Apply</sl-button> <sl-button>Empty the basket</sl-button>`,
  ($) => {
    let applied;
    $('sl-button').addEventListener('click', () => {
      applied = $('sl-input').value;
      $('p').textContent = applied ? 'Total: 54 euros' : 'Enter a code first.';
    });
    return () => applied;
  },
);

export default [
  { name: 'shoelace-range', prompt: 'Set the temperature to 22.', mount: thermostat, wanted: [22, 'Heat'] },
  { name: 'shoelace-two', prompt: 'Cool the room to 19 degrees.', mount: thermostat, wanted: [19, 'Cool'] },
  { name: 'shoelace-menu', prompt: 'Sort my photos by file size.', mount: photos, wanted: 'File size' },
  { name: 'shoelace-voucher', prompt: 'Use my voucher SPRING10.', mount: basket, wanted: 'SPRING10' },
];
