import { expect } from 'chai';
import { read, show, tools } from '../harness.ts';

it('the rarer tools are offered once the page has a use for them, and then stay', async () => {
  const offered = async () => (await read(), [tools.page_drag.available(), tools.page_edit.available()]);
  const page = show('<input aria-label="Name"><button>Send</button>');
  expect(await offered()).to.deep.equal([false, false]);
  page.innerHTML = '<p draggable="true">Card</p><textarea></textarea>';
  expect(await offered()).to.deep.equal([true, true]);
  page.remove();
  expect(await offered()).to.deep.equal([true, true]);
});
