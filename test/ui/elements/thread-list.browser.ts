import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { frame, openChat, tool, until } from '../harness.ts';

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
    expect(chat.part('notice').innerText.match(/Nothing was imported/g)).to.have.length(1);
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

  it('says what an import added, and adds nothing twice', async () => {
    const chat = await listOf([]);
    const file = new File([JSON.stringify([thread('A'), thread('B')])], 'chats.json');
    chat.give([file], 'threads');
    await chat.sees('Chats imported: 2');
    chat.give([file], 'threads');
    await chat.sees('no new chats');
    await until(() => chat.threadTitles.length);
    expect(chat.threadTitles).to.have.length(2);
  });

  it('keeps a typed title on Back, and not on Escape', async () => {
    const chat = await listOf([thread('Old')]);
    await chat.press('Rename');
    await sendKeys({ type: 'Unwanted' });
    await sendKeys({ press: 'Escape' });
    await chat.press('Rename');
    expect(chat.field('Rename').value).to.equal('Old');
    await sendKeys({ type: 'New' });
    await chat.press('Back');
    await until(async () => (await chat.element.threads.list())[0].title === 'New');
  });

  it('follows changes while it is open, as the permissions do', async () => {
    const chat = await listOf([]);
    await chat.element.threads.import([thread('Later')]);
    await chat.sees('Later');
    await chat.press('Permissions');
    await chat.sees('can only chat');
    Object.assign(chat.element, { tools: [tool('buy')], ask: 'buy' });
    await chat.sees('Asks you first');
  });

  it('opens a search hit at its message, with few rows, and can go on from there to the end', async () => {
    const messages = Array.from({ length: 600 }, (_, index) => ({
      role: index % 2 ? 'assistant' : 'user',
      content: index === 101 ? 'A giraffe' : `Message ${index}`,
    }));
    const chat = await listOf([{ title: 'Long', messages }]);
    await chat.fill('Search chats', 'giraffe');
    await chat.sees('A giraffe');
    await chat.openThread('Long');
    await chat.sees('Message 100', 'transcript');
    const scroller = chat.part('transcript');
    const hit = chat.parts('message').find((message) => message.textContent === 'A giraffe');
    await frame();
    expect(hit.getBoundingClientRect().top - scroller.getBoundingClientRect().top).to.be.within(0, 100);
    expect(chat.messages.length).to.be.below(70);
    await until(() => ((scroller.scrollTop = scroller.scrollHeight), chat.messages.includes('Message 160')));
    await chat.press('Jump to latest');
    await chat.sees('Message 599');
  });
});
