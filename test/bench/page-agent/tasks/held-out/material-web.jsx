import '@material/web/all.js';
import { plain } from '../../../../gallery/tasks.jsx';

const select = (label, choices) =>
  `<md-outlined-select label="${label}">${choices.map((choice, index) => `<md-select-option value="${choice}" ${index ? '' : 'selected'}><div slot="headline">${choice}</div></md-select-option>`).join('')}</md-outlined-select>`;

const printer = plain(
  `<h1>Print</h1><p><md-outlined-text-field label="Copies" type="number" value="1"></md-outlined-text-field></p>
   <div>${select('Paper', ['A4', 'A3', 'Letter'])}</div>
   <p><label><md-checkbox></md-checkbox> Double-sided</label></p>
   <md-text-button>Preview</md-text-button> <md-filled-button>Print</md-filled-button> <output></output>`,
  ($) => {
    let job;
    $('md-filled-button').onclick = () => {
      job = [$('md-outlined-text-field').value, $('md-outlined-select').value, $('md-checkbox').checked];
      $('output').textContent = 'Sent to the printer.';
    };
    return () => job;
  },
);

const trips = plain(
  `<h1>Trips</h1><md-tabs>${['Upcoming', 'Past', 'Cancelled'].map((name) => `<md-primary-tab>${name}</md-primary-tab>`).join('')}</md-tabs>`,
  ($) => () => $('md-tabs').activeTabIndex,
);

const display = plain(
  `<h1>Display</h1><p><label>Brightness <md-slider aria-label="Brightness" value="80"></md-slider></label></p>
   <p><label>Night light <md-switch aria-label="Night light"></md-switch></label></p>`,
  ($) => () => [$('md-slider').value, $('md-switch').selected],
);

const playlist = plain(
  `<h1>Road trip</h1><md-outlined-button>Share</md-outlined-button> <md-outlined-button id="rename">Rename</md-outlined-button>
   <md-dialog><div slot="headline">Rename the playlist</div>
   <div slot="content"><md-outlined-text-field label="New name"></md-outlined-text-field></div>
   <div slot="actions"><md-text-button id="cancel">Cancel</md-text-button><md-text-button id="save">Save</md-text-button></div></md-dialog>`,
  ($) => {
    $('#rename').onclick = () => $('md-dialog').show();
    $('#cancel').onclick = () => $('md-dialog').close();
    $('#save').onclick = () => {
      $('h1').textContent = $('md-outlined-text-field').value || $('h1').textContent;
      $('md-dialog').close();
    };
    return () => $('h1').textContent;
  },
);

export default [
  {
    name: 'material-print',
    prompt: 'Print 3 copies on A3, double-sided.',
    mount: printer,
    wanted: ['3', 'A3', true],
  },
  { name: 'material-tab', prompt: 'Switch to my past trips.', mount: trips, wanted: 1 },
  { name: 'material-slider', prompt: 'Lower the brightness to 35.', mount: display, wanted: [35, false] },
  { name: 'material-rename', prompt: 'Rename this playlist to "Summer".', mount: playlist, wanted: 'Summer' },
];
