import { expect } from 'chai';
import { frame, manualModel, openChat, until } from '../harness.ts';

const gap = ({ scrollHeight, scrollTop, clientHeight }) => scrollHeight - scrollTop - clientHeight;
const paragraphs = (word) => `${word}\n\n`.repeat(40);

async function streaming() {
  const chat = await openChat([], { model: manualModel() });
  await chat.send('Go');
  await chat.model.started();
  chat.model.write(paragraphs('first'));
  await chat.sees('first');
  const scroller = chat.part('transcript');
  await until(() => scroller.scrollTop > 0 && gap(scroller) < 2);
  return { chat, scroller };
}

async function longThread(length) {
  const chat = await openChat(['Latest']);
  const messages = Array.from({ length }, (_, index) => ({
    role: index % 2 ? 'assistant' : 'user',
    content: `Message ${index}`,
  }));
  const [id] = await chat.element.threads.import([{ title: 'Long', messages }]);
  await chat.element.threads.open(id);
  await chat.sees(`Message ${length - 1}`);
  await until(() => gap(chat.part('transcript')) < 2);
  return chat;
}

describe('the transcript', () => {
  it('follows the stream until the visitor scrolls up, and again when they jump back', async () => {
    const { chat, scroller } = await streaming();
    scroller.scrollTop = 100;
    await until(() => chat.button('Jump to latest'));
    chat.model.write(paragraphs('second'));
    await chat.sees('second');
    await frame();
    expect(scroller.scrollTop).to.equal(100);
    await chat.press('Jump to latest');
    chat.model.write(paragraphs('third'));
    await chat.sees('third');
    await until(() => gap(scroller) < 2 && !chat.button('Jump to latest'));
  });

  it('keeps the visitor’s selection, and leaves finished messages alone', async () => {
    const { chat } = await streaming();
    const words = chat.part('assistant-message').querySelector('p').firstChild;
    getSelection().setBaseAndExtent(words, 0, words, 5);
    const changes = [];
    new MutationObserver((records) => changes.push(...records)).observe(chat.part('user-message').closest('.row'), {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
    chat.model.write('The end');
    await chat.finish(() => chat.model.finish());
    expect(String(getSelection())).to.equal('first');
    expect(changes).to.eql([]);
  });

  it('is silent while tokens arrive, then announces the reply without its markup', async () => {
    const chat = await openChat([], { model: manualModel() });
    await chat.send('Go');
    await chat.model.started();
    chat.model.write('It is **ready**');
    await chat.sees('ready');
    expect([chat.part('transcript').ariaLive, chat.announcement]).to.eql(['off', '']);
    chat.model.finish();
    await until(() => chat.announcement === 'It is ready');
  });

  it('renders only the end of a long thread, and keeps the place while earlier messages arrive', async () => {
    const chat = await longThread(2000);
    const scroller = chat.part('transcript');
    expect(chat.messages.length).to.be.at.most(48);
    for (let page = 0; page < 15; page++) {
      const [first] = chat.all('.row');
      scroller.scrollTop = 0;
      const { top } = first.getBoundingClientRect();
      await until(() => chat.all('.row')[0] !== first);
      await frame();
      await frame();
      expect(first.getBoundingClientRect().top).to.be.closeTo(top, 2);
    }
    const numbers = chat.messages.map((text) => Number(text.split(' ')[1]));
    expect(numbers).to.eql(numbers.map((_, index) => 2000 - numbers.length + index));
    await chat.ask('And now?');
    await until(() => gap(scroller) < 2);
    expect(chat.messages.length).to.be.at.most(48);
  });

  it('keeps the place while the panel is closed', async () => {
    const { chat, scroller } = await streaming();
    scroller.scrollTop = 100;
    await until(() => chat.button('Jump to latest'));
    await chat.press('Close');
    await until(() => !chat.part('panel'));
    await frame();
    await chat.press('Chat');
    await chat.shown('panel');
    await frame();
    expect(scroller.scrollTop).to.equal(100);
  });
});
