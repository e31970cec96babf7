import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { openChat, until } from '../harness.ts';

const thread = (title, content = title) => ({ title, messages: [{ role: 'user', content }] });

async function listOf(threads) {
  const chat = await openChat();
  if (threads.length) await chat.element.threads.import(threads);
  await chat.press('Chats');
  await (threads.length ? until(() => chat.threadTitles.length) : chat.sees('No chats yet.'));
  return chat;
}

/** Catches the file in place of the browser's download. */
async function download(chat, name) {
  const { click } = HTMLAnchorElement.prototype;
  const href = await new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = function () {
      resolve(this.href);
    };
    void chat.press(name);
  });
  HTMLAnchorElement.prototype.click = click;
  return (await fetch(href)).text();
}

describe('the thread list', () => {
  it('starts a new thread and goes back to the old one', async () => {
    const chat = await openChat(['Thirty days']);
    await chat.ask('Returns?');
    await chat.press('New chat');
    await chat.shown('greeting');
    await chat.press('Chats');
    await chat.openThread('Returns?');
    await chat.sees('Thirty days', 'transcript');
  });

  it('searches', async () => {
    const chat = await listOf([thread('Boots', '방수 부츠 있나요'), thread('Hats')]);
    await chat.fill('Search chats', '부츠');
    await until(() => chat.threadTitles.join() === 'Boots');
    await chat.sees('방수 부츠');
    await chat.fill('Search chats', 'gloves');
    await chat.sees('No chats match.');
  });

  it('renames', async () => {
    const chat = await listOf([thread('Old')]);
    await chat.press('Rename');
    await sendKeys({ type: 'New' });
    await sendKeys({ press: 'Enter' });
    await until(() => chat.threadTitles.join() === 'New');
  });

  it('deletes one or all, only once the visitor confirms', async () => {
    const chat = await listOf([thread('A'), thread('B'), thread('C')]);
    await chat.press('Delete all');
    await chat.press('Cancel');
    await until(() => !chat.part('dialog'));
    for (const [name, left] of [
      ['Delete', 2],
      ['Delete all', 0],
    ]) {
      await chat.press(name);
      await chat.shown('dialog');
      await chat.press('Delete');
      await until(async () => chat.threadTitles.length === left && (await chat.element.threads.list()).length === left);
    }
  });

  it('exports, and imports the export as Windows saves it', async () => {
    const source = await listOf([thread('Café', 'Où est ma commande ?')]);
    expect(await download(source, 'Markdown')).to.include('Où est ma commande');
    const json = await download(source, 'JSON');
    source.element.remove();
    const chat = await listOf([]);
    chat.give([new File([Uint16Array.from(`\uFEFF${json}`, (unit) => unit.charCodeAt(0))], 'chats.json')], 'threads');
    await chat.openThread('Café');
    await chat.sees('Où est ma commande ?', 'transcript');
  });

  it('names the cause of a failed import', async () => {
    const chat = await listOf([]);
    chat.give([new File(['not json'], 'chats.json')], 'threads');
    await chat.sees('Nothing was imported.');
    expect(chat.part('notice').innerText).to.include('JSON');
  });

  it('shows a long list a page at a time', async () => {
    const chat = await listOf(Array.from({ length: 60 }, (_, index) => thread(`Thread ${index}`)));
    expect(chat.threadTitles).to.have.length(50);
    await chat.press('Show more');
    expect(chat.threadTitles).to.have.length(60);
  });

  it('drops one user’s threads when another signs in', async () => {
    const chat = await listOf([thread('Private')]);
    chat.element.user = 'someone else';
    await chat.sees('No chats yet.');
  });
});
