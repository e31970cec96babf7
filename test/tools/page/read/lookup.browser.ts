import { expect } from 'chai';
import { elementOf } from '../../../../src/tools/page/read/lookup.ts';
import { refOf } from '../../../../src/tools/page/read/refs.ts';
import { $, failure, show } from '../harness.ts';

describe('what a call names', () => {
  const idOf = async (name) => (await elementOf(name)).id;

  it('is found by a name with underscores, and by a role that only one control has', async () => {
    show('<input id="note" aria-label="Gift note"><button id="send">Send</button><a href="#">A</a><a href="#">B</a>');
    expect([await idOf('gift_note'), await idOf('textbox_Gift_note'), await idOf('button')]).to.deep.equal([
      'note',
      'note',
      'send',
    ]);
    expect(await failure(elementOf('link'))).to.include('2 things');
  });

  it('may end in its own ref, but never in that of something else', async () => {
    show('<button id="keep">Keep</button><button id="drop">Drop</button>');
    const ref = refOf($('#drop'));
    expect(await idOf(`button_Drop_${ref}`)).to.equal('drop');
    expect(await failure(elementOf(`Keep_${ref}`))).to.include('Nothing has that name');
  });

  it('is the field inside a custom element, where a label is for that element', async () => {
    customElements.define(
      'tick-box',
      class extends HTMLElement {
        static formAssociated = true;
      },
    );
    show(
      '<label><tick-box><template shadowrootmode="open"><input id="inner" type="checkbox"></template></tick-box> Wrap it</label>',
    );
    expect(await idOf('checkbox Wrap it')).to.equal('inner');
  });

  it('is a drawn control, where a label points at one', async () => {
    show('<label for="size">Size</label> <span id="size" role="combobox" tabindex="0">Small</span>');
    expect(await idOf('Size')).to.equal('size');
  });
});
