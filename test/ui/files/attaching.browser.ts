import { expect } from 'chai';
import { openChat, until } from '../harness.ts';

async function picture(width, height) {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d').fillRect(0, 0, 10, 10);
  return new File([await canvas.convertToBlob()], 'picture.png', { type: 'image/png' });
}

/** What the model is sent for the files. */
async function sent(files, how) {
  const chat = await openChat(['Got it']);
  chat.give(files, how);
  await until(() => chat.attached.length === files.length && !chat.part('send').disabled);
  await chat.ask('Look');
  expect(chat.attached).to.eql([]);
  await chat.sees(files[0].name, 'transcript');
  return chat.model.requests[0].messages.at(-1).content;
}

describe('attachments', () => {
  it('scales a large pasted image down', async () => {
    const { image_url } = (await sent([await picture(4000, 1000)], 'paste')).find(({ type }) => type === 'image_url');
    const { width, height } = await createImageBitmap(await (await fetch(image_url.url)).blob());
    expect([width, height]).to.eql([1568, 392]);
  });

  it('knows a picked PDF by its contents', async () => {
    const { file } = (await sent([new File(['%PDF-1.7\n'], 'SCAN')], 'composer')).find(({ type }) => type === 'file');
    expect(file.file_data).to.equal(`data:application/pdf;base64,${btoa('%PDF-1.7\n')}`);
  });

  it('knows a picture or a PDF whatever type it is given, and reads a table as Excel saves it', async () => {
    const files = [
      new File([await picture(8, 8)], 'a', { type: 'application/octet-stream' }),
      new File(['\r\n%PDF-1.7\n'], 'b'),
      new File([Uint8Array.from('name\nCafé Müller\n', (letter) => letter.charCodeAt(0))], 'c.csv'),
      new File(['a\ufffdb'], 'd.txt'),
    ];
    const content = JSON.stringify(await sent(files, 'drop'));
    for (const part of ['data:image/png', `base64,${btoa('%PDF-1.7\n')}`, 'Café Müller', 'a\ufffdb'])
      expect(content).to.include(part);
  });

  it('reads dropped text alike, however it was saved or typed', async () => {
    const text = 'é한'.repeat(300);
    const utf16 = Uint16Array.from(`\uFEFF${text}`, (unit) => unit.charCodeAt(0));
    const files = [
      new File([text], 'a.ts', { type: 'video/mp2t' }),
      new File([`\uFEFF${text}`], 'b.CSV'),
      new File([utf16], 'c'),
    ];
    const content = JSON.stringify(await sent(files, 'drop'));
    expect(content.split(text)).to.have.length(4);
    expect(content).to.not.include('\uFEFF');
  });

  for (const [file, words] of [
    [new File([new Uint8Array([80, 75, 3, 4, 0, 0])], 'a.zip'), 'a.zip cannot be sent'],
    [new File(['x'.repeat(200_001)], 'big.txt'), 'big.txt is over the limit of 200 kB'],
    [new File(['%PDF-', new Uint8Array(4e6)], 'big.pdf'), 'big.pdf is over the limit of 4 MB'],
    [new File([new Uint8Array(9)], 'bad.png', { type: 'image/png' }), 'bad.png is empty or could not be read'],
    [new File([], 'empty.txt'), 'empty.txt is empty'],
  ]) {
    it(`refuses ${file.name} with the cause, and keeps the rest`, async () => {
      const chat = await openChat();
      chat.give([file, new File(['fine'], 'good.txt')]);
      await chat.sees(words, 'notice');
      expect(chat.attached).to.eql(['good.txt']);
    });
  }

  it('holds ten files, each removable', async () => {
    const chat = await openChat();
    chat.give(Array.from({ length: 11 }, (_, index) => new File(['x'], `${index}.txt`)));
    await chat.sees('10.txt does not fit');
    await chat.press('Remove 0.txt');
    expect(chat.attached).to.have.length(9).and.not.include('0.txt');
  });

  it('can be switched off', async () => {
    const chat = await openChat(['Hi'], { withoutAttachments: true });
    chat.give([new File(['x'], 'a.txt')]);
    await chat.ask('Hello');
    expect(chat.button('Attach files')).to.not.exist;
    expect(chat.attached).to.eql([]);
    expect(chat.model.requests[0].messages.at(-1).content).to.equal('Hello');
  });
});
