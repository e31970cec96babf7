import 'jquery-ui/dist/themes/base/jquery-ui.css';
import jQuery from 'jquery';
import { plain } from '../../../../gallery/tasks.jsx';

window.jQuery = jQuery;
const widgets = (html, start) =>
  plain(html, async () => {
    await import('jquery-ui/dist/jquery-ui.js');
    return start(jQuery);
  });

const questions = widgets(
  `<h1>Questions</h1><div id="it"><h3>Opening hours</h3><p>Nine to five.</p><h3>Parking</h3><p>Behind the building.</p><h3>Refunds</h3><p>Within 30 days.</p></div>`,
  ($) => {
    $('#it').accordion();
    return () => $('#it').accordion('option', 'active');
  },
);

const appointment = widgets(
  `<h1>Appointment</h1><p><label>Day <input id="day"></label></p>
   <p><label for="branch">Branch</label> <select id="branch"><option>Central</option><option>Harbour</option><option>Airport</option></select></p>`,
  ($) => {
    $('#day').datepicker({ dateFormat: 'yy-mm-dd' });
    $('#branch').selectmenu();
    return () => [$('#day').val(), $('#branch').val()];
  },
);

const members = widgets(
  `<h1>Members</h1><ul><li>owner@example.com</li></ul><button>Invite</button> <button>Leave the team</button>
   <div id="it" title="Invite a member"><label>Email <input id="email"></label></div>`,
  ($) => {
    const dialog = $('#it').dialog({
      autoOpen: false,
      modal: true,
      buttons: {
        'Send invitation': () => $('ul').append($('<li>').text($('#email').val())) && dialog.dialog('close'),
        Cancel: () => dialog.dialog('close'),
      },
    });
    $('main button')
      .button()
      .first()
      .on('click', () => dialog.dialog('open'));
    return () =>
      $('li')
        .get()
        .map(({ textContent }) => textContent);
  },
);

const hotels = widgets(
  `<h1>Hotels</h1><fieldset><legend>Must have</legend>${['Pool', 'Gym', 'Parking', 'Sauna'].map((name) => `<label>${name}<input type="checkbox" value="${name}"></label>`).join('')}</fieldset>`,
  ($) => {
    $('input').checkboxradio();
    return () =>
      $('input:checked')
        .get()
        .map(({ value }) => value);
  },
);

export default [
  { name: 'jquery-accordion', prompt: 'Expand the section on refunds.', mount: questions, wanted: 2 },
  {
    name: 'jquery-appointment',
    prompt: 'Pick the Harbour branch, on 5 May 2031.',
    mount: appointment,
    wanted: ['2031-05-05', 'Harbour'],
  },
  {
    name: 'jquery-dialog',
    prompt: 'Invite new@example.com to the team.',
    mount: members,
    wanted: ['owner@example.com', 'new@example.com'],
  },
  {
    name: 'jquery-filters',
    prompt: 'Only hotels with a gym and a sauna, please.',
    mount: hotels,
    wanted: ['Gym', 'Sauna'],
  },
];
