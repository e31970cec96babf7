import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { pdfMeasurer } from '../../../src/proxy/limits/measure-pdf.ts';
import { setUp, user } from '../support/harness.ts';

const measure = (base64) => pdfMeasurer()(base64);
const pdf = (...objects) =>
  btoa(`%PDF-1.7\n${objects.map((body, at) => `${at + 1} 0 obj\n${body}\nendobj\n`).join('')}`);
const packed = (text, more = '') =>
  `<< ${more} /Filter /FlateDecode >>\nstream\n${deflateSync(text).toString('latin1')}\nendstream`;
const pages = (count) => Array(count).fill('<< /Type /Page /Parent 1 0 R >>');

test('pages are counted wherever the file keeps them, and bookmarks are not', () => {
  for (const [file, count] of [
    [pdf(...pages(3), '<< /Type /Outlines /Count 90 >>'), 3],
    [pdf(packed(pages(300).join(''), '/Type /ObjStm')), 300],
    [pdf('<</Count 500/Resources<</Font<<>>>>/Kids[2 0 R 2 0 R]/Type/Pages>>', ...pages(1)), 500],
    [pdf('<< /Type /#50age >>', ...pages(1)), 2],
  ]) {
    assert.equal(measure(file).pages, count);
  }
});

test('packed text is counted, and pictures are not', () => {
  const text = `BT (${'word '.repeat(1000)}) Tj [<4142> 20 (C)] TJ ET`;
  assert.equal(measure(pdf(...pages(1), packed(text), packed(text, '/Subtype /Image'))).characters, 5003);
});

test('a file that hides its pages, or unpacks past the bound, has no measure', () => {
  const encrypted = `<< /Type /ObjStm /Filter /FlateDecode >>\nstream\n${'\xff'.repeat(50)}\nendstream`;
  const half = pdf(...pages(1), packed(Buffer.alloc(1.5 * 2 ** 20)));
  assert.equal(measure(pdf(...pages(1), encrypted)), undefined);
  assert.equal(measure(pdf('<<'.repeat(1000))), undefined);
  const measureInTurn = pdfMeasurer();
  assert.deepEqual([measureInTurn(half)?.pages, measureInTurn(half)], [1, undefined]);
});

test('a small PDF is judged by its pages, before any budget is spent', async (t) => {
  const { outcome, upstream } = await setUp(t, { limits: { visitorTokensPerDay: 100_000 } });
  const outcomes = [];
  for (const count of [300, 40, 20]) {
    const file_data = `data:application/pdf;base64,${pdf(packed(pages(count).join(''), '/Type /ObjStm'))}`;
    outcomes.push(await outcome({ messages: [user([{ type: 'file', file: { filename: 'a.pdf', file_data } }])] }));
  }
  assert.deepEqual([outcomes, upstream.requests.length], [['413 too_large', '429 budget_exhausted', '200'], 1]);
});
