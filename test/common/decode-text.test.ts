import assert from 'node:assert/strict';
import { it } from 'node:test';
import { decodeText } from '../../src/common/decode-text.ts';

const CODE_PAGES = [
  [
    'Windows-1252',
    'name;price\nCafé Müller;12,50 €\nCrème brûlée “maison”;3 €\n',
    'bmFtZTtwcmljZQpDYWbpIE38bGxlcjsxMiw1MCCACkNy6G1lIGJy+2zpZSCTbWFpc29ulDszIIAK',
  ],
  [
    'Windows-1252 with little to go by',
    'item,price\nBlue mug,£5.00\nLarge dinner plate,£12.00\n',
    'aXRlbSxwcmljZQpCbHVlIG11ZyyjNS4wMApMYXJnZSBkaW5uZXIgcGxhdGUsozEyLjAwCg==',
  ],
  [
    'Korean',
    '이름,도시,수량\n김철수,서울,3\n이영희,부산,5\n',
    'wMy4pyy1tb3DLLz2t64KsejDtrz2LLytv+8sMwrAzL+1yPEsus676iw1Cg==',
  ],
  [
    'Japanese',
    '名前,都市,数量\n山田太郎,東京,3\n佐藤花子,大阪,5\n',
    'lryRTyyTc45zLJCUl8oKjlKTY5G+mFksk4yLniwzCo2yk6GJ1I5xLJHljeMsNQo=',
  ],
  [
    'simplified Chinese',
    '姓名,城市,数量\n张三,北京,3\n李四,上海,5\n',
    '0NXD+yyzx8rQLMr9wb8K1cXI/Syxsb6pLDMKwO7LxCzJz7qjLDUK',
  ],
  [
    'traditional Chinese',
    '姓名,城市,數量\n張三,台北,3\n李四,高雄,5\n',
    'qW2mVyyrsKWrLLzGtnEKsWmkVCyleKVfLDMKp/WlfCywqravLDUK',
  ],
];

for (const [name, text, saved] of CODE_PAGES) {
  it(`reads a table saved in a code page: ${name}`, () => assert.equal(decodeText(Buffer.from(saved, 'base64')), text));
}

it('reads Unicode as it is, with or without a byte-order mark', () => {
  const texts = ['', 'BMI,height\n1,2', 'a\ufffdb', `Café. ${'This is the rest of the text. '.repeat(50)}`];
  for (const text of [...texts, ...CODE_PAGES.map(([, table]) => table)]) {
    const saved = [Buffer.from(text), Buffer.from(`\ufeff${text}`), Buffer.from(`\ufeff${text}`, 'utf16le')];
    for (const bytes of [...saved, Buffer.from(saved[2]).swap16()]) assert.equal(decodeText(bytes), text);
  }
});

it('takes short Western text for Western', () => {
  for (const text of [
    'name\nJosé Muñoz\nPeña\n',
    'a,b\n½ cup,25°C\n',
    'Zoë',
    'name\nCafé Müller\n',
    'Müller',
    'Björk,Åsa\n',
    'São Paulo,Conceição\n',
    'id,city\n1,Zürich\n2,Genève\n',
    'Größe;Maß\n',
  ]) {
    assert.equal(decodeText(Buffer.from(text, 'latin1')), text);
  }
});

it('throws for bytes that are not text', () => {
  assert.throws(() => decodeText(Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13)));
});
