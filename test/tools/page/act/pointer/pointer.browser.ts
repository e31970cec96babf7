import { sendMouse } from '@web/test-runner-commands';
import { expect } from 'chai';
import { $, call, failure, outline, show, tools } from '../../harness.ts';

describe('page_click', () => {
  it('double-clicks, right-clicks and clicks a point', async () => {
    show('<canvas aria-label="Map" width="200" height="100"></canvas>');
    const events = [];
    for (const type of ['click', 'dblclick', 'contextmenu'])
      $('canvas').addEventListener(type, ({ offsetX, offsetY }) => events.push(`${type} ${offsetX},${offsetY}`));
    await call('page_mouse', { action: 'double-click', ref: 'Map', at: { x: 30, y: 70 } });
    await call('page_mouse', { action: 'right-click', ref: 'Map' });
    expect(events).to.deep.equal(['click 30,70', 'click 30,70', 'dblclick 30,70', 'contextmenu 100,50']);
    expect(await failure(call('page_mouse', { action: 'click', ref: 'Map', at: { x: 300, y: 1 } }))).to.include(
      '200x100',
    );
  });

  it('does not reach a control that needs its own approval through a point', async () => {
    show(
      '<div role="button" aria-label="Card" style="height:60px"><button data-agent-confirm onclick="this.remove()">Pay</button></div>',
    );
    const card = (await call('page_read')).match(/e\d+/)[0];
    expect(await failure(call('page_mouse', { action: 'click', ref: card, at: { x: 5, y: 10 } }))).to.include(
      'Use its own ref',
    );
    expect($('button')).not.to.equal(null);
  });

  it('reaches a part of a drawing that paints nothing at its centre', async () => {
    show(`<svg width="200" height="100"><g role="slider" tabindex="0" aria-label="Dial" onclick="this.ariaValueNow = 7">
      <circle cx="5" cy="50" r="4"/><circle cx="195" cy="50" r="4"/></g></svg>`);
    expect(await call('page_click', { ref: 'Dial' })).to.include('= "7"');
  });
});

describe('hovering', () => {
  it('opens a menu made of :hover rules, until the visitor takes over, and leaves the rules as they were', async () => {
    show(`<style>@media screen { .menu a { display: none } .menu:hover a { display: block } }</style>
      <div class="menu" style="margin:100px"><span>Shop</span><a href="#" onclick="this.append(' seen'); return false">Mugs</a></div>`);
    const rules = () => $('body style').sheet.cssRules[0].cssText;
    const before = rules();
    expect(await call('page_mouse', { action: 'hover', ref: 'Shop' })).to.include('link Mugs');
    expect(await call('page_click', { ref: 'Mugs' })).to.include('Mugs seen');
    await sendMouse({ type: 'click', position: [1, 1] });
    expect([await outline(), rules(), $('[data-agent-hover]')]).to.deep.equal([['Shop'], before, null]);
  });
});

describe('page_drag', () => {
  const BOARD = `<p draggable="true" ondragstart="event.dataTransfer.setData('text', 'parcel')">Card</p><p>Floor</p>
    <p id="bin" ondragover="return false" ondrop="this.append(' has ' + event.dataTransfer.getData('text'))">Bin</p>`;

  it('drops with the data that the page gave, and fails where nothing takes it', async () => {
    show(BOARD);
    expect(await failure(call('page_drag', { ref: 'Card', to: 'Floor' }))).to.include('Nothing there took the drop');
    expect(await call('page_drag', { ref: 'Card', to: 'Bin' })).to.include('Bin has parcel');
  });

  it('moves by an offset what captures the pointer, and fails for what stays put', async () => {
    show('<p>Rock</p><div style="position:absolute;left:50px;top:200px;cursor:move">Knob</div>');
    const knob = $('[style*=move]');
    let start;
    knob.onpointerdown = (event) => (knob.setPointerCapture(event.pointerId), (start = event.clientX));
    knob.onpointermove = (event) =>
      knob.hasPointerCapture(event.pointerId) && (knob.style.left = `${50 + event.clientX - start}px`);
    expect(await call('page_drag', { ref: 'Knob', to: { x: 120, y: 0 } })).to.include('It moved by 120,0');
    expect(await failure(call('page_drag', { ref: 'Rock', to: { x: 50, y: 0 } }))).to.include('no effect');
  });

  it('asks for a drop in a confirm region, and reaches neither that nor a private one by an offset', async () => {
    show(BOARD);
    const y = $('#bin').offsetTop - $('[draggable]').offsetTop;
    $('#bin').dataset.agentConfirm = '';
    expect((await tools.page_drag.intent({ ref: 'Card', to: 'Bin' })).confirm).to.equal(true);
    expect(await failure(call('page_drag', { ref: 'Card', to: { x: 0, y } }))).to.include('approval');
    $('#bin').dataset.agentPrivate = '';
    expect(await failure(call('page_drag', { ref: 'Card', to: { x: 0, y } }))).to.include('private');
    expect($('#bin').textContent).to.equal('Bin');
  });
});

describe('page_press', () => {
  it('repeats a key, but does not follow the focus with one that activates', async () => {
    show(
      `<input type="range" aria-label="Volume"><button onclick="this.nextSibling.focus()">Next</button><button onclick="this.remove()">Erase</button>`,
    );
    expect(await call('page_press', { key: 'Right', ref: 'Volume', times: 7 })).to.include('= "57"');
    expect(await call('page_press', { key: 'Enter', ref: 'Next', times: 3 })).to.include('only 1 of 3');
    expect(await outline()).to.include('button Erase');
  });
});
