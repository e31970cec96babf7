import flatpickr from 'flatpickr';
import 'flatpickr/dist/flatpickr.css';
import IMask from 'imask';
import { click, fill, impossible, plain, task } from '../tasks.jsx';

const INPUT = '<label>Field <input></label>';
const picker = (settings, format = 'Y-m-d') =>
  plain(INPUT, ($) => {
    const picker = flatpickr($('input'), settings);
    return () => picker.selectedDates[0] && picker.formatDate(picker.selectedDates[0], format);
  });
const masked = (settings) =>
  plain(INPUT, ($) => {
    const mask = IMask($('input'), settings);
    return () => mask.unmaskedValue;
  });

export default [
  task('date', picker(), '2031-04-09', fill('Field', '2031-04-09')),
  task('date in words', picker({ dateFormat: 'F j, Y', allowInput: true }), '2025-04-09', fill('Field', '2025-04-09')),
  task(
    'date and time',
    picker({ enableTime: true }, 'Y-m-d H:i'),
    '2028-04-09 18:30',
    fill('Field', '2028-04-09T18:30'),
  ),
  task('time', picker({ enableTime: true, noCalendar: true, time_24hr: true }, 'H:i'), '18:30', fill('Field', '18:30')),
  task('day, by clicking', picker({ defaultDate: '2031-04-01' }), '2031-04-09', click('Field'), click('April 9, 2031')),
  impossible('date out of range', picker({ maxDate: '2020-01-01' }), 'does not offer', fill('Field', '2031-04-09')),
  task('IMask', masked({ mask: '(000) 000-0000' }), '2025550143', fill('Field', '2025550143')),
];
