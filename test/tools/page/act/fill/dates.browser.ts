import { expect } from 'chai';
import { parseMoment, showsMoment } from '../../../../../src/tools/page/act/fill/dates.ts';

it('a field is read as showing a moment in any usual form, and in no other', () => {
  const shows = (text, pattern?) => showsMoment(text, parseMoment('2031-04-09T18:30'), pattern);
  for (const text of ['2031-04-09 18:30', '9.4.2031 18:30', '04/09/31 6:30 PM', 'April 9, 2031, 18:30:00'])
    expect(shows(text), text).to.equal(true);
  for (const text of ['2031-09-04 18:30', '2031-04-09', '04/09/31 6:30 AM', 'May 9, 2031 18:30', '9.4.1931 18:30'])
    expect(shows(text), text).to.equal(false);
  expect(shows('04/09/2031 18:30', 'dd/mm/yyyy')).to.equal(false);
});
