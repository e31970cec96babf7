import * as Dialog from '@radix-ui/react-dialog';
import * as Menu from '@radix-ui/react-dropdown-menu';
import * as Select from '@radix-ui/react-select';
import { expect } from 'chai';
import Quill from 'quill';
import { createElement as h, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { createApp, reactive } from 'vue/dist/vue.esm-browser.prod.js';
import { $, call, click, failure, fill, onCleanup, outline, press, read, ref, refIn, show, undo } from '../harness.ts';

function render(element) {
  const root = createRoot(show());
  flushSync(() => root.render(element));
  onCleanup(() => root.unmount());
}

describe('React', () => {
  function Form() {
    const [state, setState] = useState({ name: '', word: '', size: 'S', gift: false });
    const bind = (key, property = 'value') => ({
      'aria-label': key,
      [property]: state[key],
      onChange: ({ target }) => setState((old) => ({ ...old, [key]: target[property] })),
    });
    return h(
      'div',
      null,
      h('input', bind('name')),
      h('input', { ...bind('word'), type: 'password' }),
      h('select', bind('size'), h('option', null, 'S'), h('option', null, 'M')),
      h('input', { ...bind('gift', 'checked'), type: 'checkbox' }),
      h('input', { 'aria-label': 'frozen', value: 'same', onChange() {} }),
      h('output', { hidden: true }, Object.values(state).join()),
    );
  }

  it('takes controlled inputs into its state, and back out on undo', async () => {
    render(h(Form));
    await fill({ name: 'Ana', word: 'opensesame1', size: 'M', gift: 'true' }, 'react');
    expect($('output').textContent).to.equal('Ana,opensesame1,M,true');
    expect($('[type=password]').getAttribute('value')).to.equal('opensesame1');
    expect(await read()).not.to.include('opensesame1');
    await undo('react');
    expect($('output').textContent).to.equal(',,S,false');
  });

  it('is not said to have emptied a radio group, which it cannot be told of', async () => {
    render(h('div', null, h('input', { 'aria-label': 'Name' }), h('input', { 'aria-label': 'Fast', type: 'radio' })));
    await fill({ Name: 'Ana', Fast: true }, 'radio');
    expect(await failure(undo('radio'))).to.equal(`'Fast' cannot be emptied again, so nothing was undone.`);
    expect($('input').value).to.equal('Ana');
  });

  it('is caught reverting a value', async () => {
    render(h(Form));
    expect(await failure(fill({ frozen: 'new' }))).to.include('did not keep');
  });
});

describe('Vue', () => {
  it('takes text, lazy text, selects and radios into its state', async () => {
    const state = reactive({ name: '', lazy: '', size: 1, speed: 'slow' });
    const app = createApp({
      setup: () => ({ state }),
      template: `<input aria-label="Name" v-model="state.name"><input aria-label="Lazy" v-model.lazy="state.lazy">
        <select aria-label="Size" v-model="state.size"><option :value="1">S</option><option :value="2">M</option></select>
        <label v-for="speed in ['slow', 'fast']"><input type="radio" :value="speed" v-model="state.speed">{{ speed }}</label>`,
    });
    app.mount(show());
    onCleanup(() => app.unmount());
    await fill({ Size: 'M', Name: 'Ana', Lazy: 'Later', fast: true });
    expect({ ...state }).to.deep.equal({ name: 'Ana', lazy: 'Later', size: 2, speed: 'fast' });
  });
});

describe('Radix', () => {
  it('opens a menu, whose item can be clicked or reached by keys', async () => {
    const chosen = [];
    const item = (name) => h(Menu.Item, { onSelect: () => chosen.push(name) }, name);
    render(
      h(
        Menu.Root,
        null,
        h(Menu.Trigger, null, 'Actions'),
        h(Menu.Portal, null, h(Menu.Content, null, item('Rename'), item('Archive'))),
      ),
    );
    await call('page_click', { ref: refIn(await click('Actions'), 'menuitem Archive') });
    await click('Actions');
    await press('ArrowDown');
    await press('Enter');
    expect(chosen).to.deep.equal(['Archive', 'Rename']);
  });

  it('fills a select in one call, and undoes it', async () => {
    const chosen = [];
    const item = (value) => h(Select.Item, { value }, h(Select.ItemText, null, value));
    render(
      h(
        'form',
        null,
        h(
          Select.Root,
          { defaultValue: 'Apple', onValueChange: (value) => chosen.push(value) },
          h(Select.Trigger, { 'aria-label': 'Fruit' }, h(Select.Value)),
          h(Select.Portal, null, h(Select.Content, null, h(Select.Viewport, null, item('Apple'), item('Pear')))),
        ),
      ),
    );
    expect(await outline()).to.deep.equal(['combobox Fruit = "Apple"']);
    expect(await fill({ Fruit: 'pear' }, 'radix')).to.include('= "Pear"');
    await undo('radix');
    expect(chosen).to.deep.equal(['Pear', 'Apple']);
  });

  it('shows only a dialog, and refuses what is behind it', async () => {
    render(
      h(
        Dialog.Root,
        null,
        h(Dialog.Trigger, null, 'Edit'),
        h(
          Dialog.Portal,
          null,
          h(Dialog.Overlay, { style: { position: 'fixed', inset: 0 } }),
          h(
            Dialog.Content,
            { style: { position: 'fixed', top: 50 }, 'aria-describedby': undefined },
            h(Dialog.Title, null, 'Profile'),
            h(Dialog.Close, null, 'Close'),
          ),
        ),
      ),
    );
    const edit = await ref('Edit');
    await click('Edit');
    expect(await outline()).to.deep.equal(['# Profile', 'button Close']);
    expect(await failure(call('page_click', { ref: edit }))).to.match(/covered|behind/);
    await press('Escape');
    expect(await outline()).to.deep.equal(['button Edit popup']);
  });
});

describe('Quill', () => {
  it('takes text into its model, and its formatting back on undo', async () => {
    const quill = new Quill(show(), { placeholder: 'Story' });
    quill.setContents([{ insert: 'Old', attributes: { bold: true } }, { insert: '\n' }]);
    const before = quill.getContents().ops;
    await fill({ Story: 'First <b>line</b>\nSecond' }, 'quill');
    expect(quill.getText()).to.equal('First <b>line</b>\nSecond\n');
    await undo('quill');
    expect(quill.getContents().ops).to.deep.equal(before);
    for (const start of ['', 'One\nTwo\nThree']) {
      quill.setText(start);
      await fill({ Story: 'New' });
      expect(quill.getText()).to.equal('New\n');
    }
  });
});
