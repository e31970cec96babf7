import { expect } from 'chai';
import { $, fill, press, ref, show, tools } from '../harness.ts';

describe('the secrets among the arguments', () => {
  it('of a fill are the values for secret fields, judged as they will be once filled', async () => {
    show('<form><input aria-label="Haltija"><input aria-label="Numero"><input aria-label="Turvaluku"></form>');
    const values = { Haltija: 'Aino', Numero: '4000002460000001', Turvaluku: 614 };
    const fields = [];
    for (const [name, value] of Object.entries(values)) fields.push({ ref: await ref(name), value });
    expect(tools.page_fill.secrets({ fields })).to.deep.equal(['4000002460000001', '614']);
    expect((await tools.page_fill.intent({ fields })).summary + (await fill(values)))
      .to.include('Aino')
      .and.not.match(/\b614|40000/);
  });

  it('of a fill include a value whose field cannot be found, however the call is malformed', () => {
    const { secrets } = tools.page_fill;
    expect(secrets({ fields: [{ ref: 'e0', value: 'a' }, { value: 'b' }, null] })).to.deep.equal(['a', 'b']);
    expect(secrets({ fields: { ref: 'Password', value: 'c' } })).to.deep.equal(['c']);
    expect(secrets({})).to.deep.equal([]);
  });

  it('of a key press are characters for a secret field, which its result leaves out too', async () => {
    show('<input aria-label="PIN"><input aria-label="Name">');
    const [pin, name] = [await ref('PIN'), await ref('Name')];
    const calls = [
      ['7', pin],
      ['whole-pin', pin],
      ['7', 'e0'],
      ['Enter', pin],
      ['7', name],
    ];
    const secrets = calls.map(([key, ref]) => tools.page_press.secrets({ key, ref }));
    expect(secrets).to.deep.equal([['7'], ['whole-pin'], ['7'], [], []]);
    expect(await press('7', 'PIN')).to.include(`Pressed (hidden) on 'PIN'`);
    expect($('input').value).to.equal('7');
  });

  it('are not repeated by a page that empties the field at once', async () => {
    show('<input aria-label="Word" type="password"><p></p>');
    $('input').onchange = ({ target }) => (($('p').textContent = `Got ${target.value}`), (target.value = ''));
    expect(await fill({ Word: 'gone-at-once' }).catch(({ message }) => message)).to.include('Got (hidden)');
  });
});
