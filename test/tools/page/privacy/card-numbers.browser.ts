import { expect } from 'chai';
import { sanitize } from '../../../../src/tools/page/privacy/sanitize.ts';
import { outline, read, show, tools } from '../harness.ts';

let seed = 7;
const digits = (count) => Array.from({ length: count }, () => (seed = (seed * 48271) % 2147483647) % 10).join('');
const many = (make) => Array.from({ length: 200 }, make);
const inFours = (number, between = ' ') => number.match(/.{1,4}/g).join(between);

function withChecksum(start, length) {
  const body = start + digits(length - start.length - 1);
  const doubled = [...body].reverse().map((digit, index) => (index % 2 ? digit : digit * 2));
  const sum = [...doubled.join('')].reduce((total, digit) => total + Number(digit), 0);
  return body + ((10 - (sum % 10)) % 10);
}

describe('card numbers in text', () => {
  const issued = {
    13: ['4'],
    14: ['36'],
    15: ['1', '37'],
    16: [...'1345689', '22'],
    18: ['6', '4'],
    19: ['4', '62', '8', '9'],
  };
  for (const between of ['', ' ', '-', '.', '–', ' - ', '\u00a0']) {
    it(`are hidden at every length, grouped by "${between}"`, () => {
      const cards = Object.entries(issued).flatMap(([length, starts]) =>
        starts.map((start) => inFours(withChecksum(start, Number(length)), between)),
      );
      for (const [before, after] of [
        ['no.', ''],
        ['Order paid by ', '.'],
        ['(', ') 12/30'],
        ['番号', 'です'],
      ]) {
        for (const card of cards) expect(sanitize(before + card + after), card).to.equal(`${before}(hidden)${after}`);
      }
    });
  }

  it('are hidden beside an expiry date or another card, and after "Card" when mistyped', () => {
    expect(sanitize('1 4242 4242 4242 4242 12 30')).to.equal('1 (hidden) 12 30');
    expect(sanitize('4242 4242 4242 4242 5555 5555 5555 4444')).to.equal('(hidden) (hidden)');
    expect(sanitize('Card number: 4242 4242 4242 4241')).to.equal('Card number: (hidden)');
  });

  it('are hidden when spread over cells or blocks', async () => {
    const [first, second] = [withChecksum('4', 16), withChecksum('9', 16)];
    show(`<table><tr><td>Mine<td>${inFours(first, '<td>')}</table><div>${inFours(second, '</div><div>')}</div>`);
    expect((await outline()).join()).not.to.match(/\d/);
  });

  it('are hidden when only a part is selected', () => {
    const text = show(`<p>Paid by ${inFours(withChecksum('5', 16))} today</p>`).firstChild.firstChild;
    getSelection().setBaseAndExtent(text, 0, text, 22);
    expect(tools.page_read.context()).to.match(/Selected by the visitor: Paid by[ (hiden)]+\n/);
  });
});

describe('numbers that only look like cards', () => {
  function iban() {
    const account = digits(18);
    return inFours(`DE${String(98n - (BigInt(`${account}131400`) % 97n)).padStart(2, '0')}${account}`);
  }
  const lookAlikes = {
    'order numbers': () => `Order #${withChecksum('4', 16)} has shipped`,
    IBANs: iban,
    IMEIs: () => withChecksum('35', 15),
    timestamps: () => withChecksum('17', 13),
    fractions: () => `0.${withChecksum('4', 16)}`,
  };
  for (const [kind, make] of Object.entries(lookAlikes)) {
    it(`stay readable: ${kind}`, () => {
      expect(many(make).filter((text) => sanitize(text) !== text)).to.deep.equal([]);
    });
  }

  it('stay readable under a column header, in a field, and as columns of their own', async () => {
    const [order, field, years] = [withChecksum('4', 16), withChecksum('5', 16), withChecksum('4', 16)];
    show(`<table><tr><th>Order no.<tr><td>${order}</table><label>Order number <input value="${field}"></label>
      <table><tr><th>Q1<th>Q2<th>Q3<th>Q4<tr><td>${inFours(years, '<td>')}</table>`);
    expect(await read()).not.to.include('(hidden)');
  });
});
