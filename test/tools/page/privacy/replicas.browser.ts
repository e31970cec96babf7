import Choices from 'choices.js';
import { expect } from 'chai';
import jQuery from 'jquery';
import addSelect2 from 'select2';
import TomSelect from 'tom-select';
import { $, call, onCleanup, read, show, tools } from '../harness.ts';

addSelect2(window, jQuery);

/** Each enhances a select and gives a function that opens its list. */
const libraries = {
  Select2(select) {
    const enhanced = jQuery(select).select2();
    onCleanup(() => enhanced.select2('destroy'));
    return () => enhanced.select2('open');
  },
  'Tom Select'(select) {
    const enhanced = new TomSelect(select, { dropdownParent: 'body' });
    onCleanup(() => enhanced.destroy());
    return () => (enhanced.focus(), enhanced.refreshOptions());
  },
  Choices(select) {
    const enhanced = new Choices(select);
    onCleanup(() => enhanced.destroy());
    return () => enhanced.showDropdown();
  },
};

for (const [name, enhance] of Object.entries(libraries)) {
  for (const multiple of ['', 'multiple']) {
    it(`a private ${multiple} select stays private when ${name} draws it, closed and open`, async () => {
      const page = show(`<label for="a">Condition</label>
        <select id="a" name="a" ${multiple} data-agent-private><option>Asthma<option selected>Diabetes</select>
        <label for="b">Clinic</label><select id="b" name="b" ${multiple}><option>North<option selected>Harbour</select>`);
      const open = enhance($('#a'));
      enhance($('#b'));
      getSelection().selectAllChildren(page);
      const said = [tools.page_read.context(), await read()];
      open();
      said.push(await read(), await read('viewport'), await call('page_find', { query: 'diabetes asthma' }));
      expect(document.body.innerText).to.include('Asthma');
      expect(said.join())
        .to.include('Harbour')
        .and.not.match(/Asthma|Diabetes/);
    });
  }
}

it('an ordinary field after a hidden private one is not taken for its replica', async () => {
  show('<input type="hidden" data-agent-private value="x"><input name="town" value="Oslo">');
  expect(await read()).to.include('"Oslo"');
});
