import { expect } from 'chai';
import { $, call, click, failure, linesOf, outline, read, ref, show, tools } from '../harness.ts';

/** Gives the texts of the elements that are clicked from now on. */
function recordClicks(selector) {
  const clicked = [];
  for (const element of document.querySelectorAll(selector))
    element.addEventListener('click', () => clicked.push(element.textContent));
  return clicked;
}

describe('one ref never stands for several controls', () => {
  it('in an area with a pointer cursor', async () => {
    show(
      '<div style="cursor:pointer"><div><div class="a">Keep</div><div class="a">Delete</div><div class="a">Archive</div></div></div>',
    );
    const clicked = recordClicks('.a');
    expect(await outline()).to.deep.equal(['button Keep', 'button Delete', 'button Archive']);
    await click('Keep');
    expect(clicked).to.deep.equal(['Keep']);
  });

  it('in a line that page_find gives', async () => {
    show('<div>Count <span>-</span> <span>+</span></div>');
    const clicked = recordClicks('span');
    const [line] = linesOf(await call('page_find', { query: '+' }));
    expect(line).to.match(/^Count - \+ \[e\d+]$/);
    await call('page_click', { ref: line });
    expect(clicked).to.deep.equal(['+']);
  });

  it('in a calendar week or a row', async () => {
    show(`<table style="cursor:pointer"><tr><td>8<td>9</table>
      <table><tr style="cursor:pointer"><td>A blue mug with a long handle<td>Remove</table>`);
    expect((await read()).replace(/e\d+/g, 'e')).to.include(
      'button 8 [e]\nbutton 9 [e]\nA blue mug with a long handle [e]|Remove [e]',
    );
  });

  it('and a tab is one control with the link inside it', async () => {
    show(
      '<ul><li role="tab"><a href="#two" role="presentation" onclick="this.closest(`ul`).after(`Opened`); return false">Two</a></ul>',
    );
    expect(await outline()).to.deep.equal(['tab Two']);
    expect(await click('Two')).to.include('Opened');
  });
});

describe('a snapshot shows', () => {
  it('a control in a shadow root once, and slotted text so that it can be clicked', async () => {
    show(`<div style="cursor:pointer"><template shadowrootmode="open"><button>Chip</button></template></div>
      <p><template shadowrootmode="open"><slot></slot></template>Tab</p>`);
    const clicked = recordClicks('p');
    expect(await outline()).to.deep.equal(['button Chip', 'Tab']);
    await call('page_click', { ref: 'Tab' });
    expect(clicked).to.deep.equal(['Tab']);
  });

  it('what is clickable only by :hover, nameless icons, swatches and what can be dragged', async () => {
    show(`<style>.late:hover{cursor:pointer} .swatch{display:inline-block;width:20px;height:20px}</style>
      <p class="late">Late</p><svg width="16" height="16" style="cursor:pointer"><use href="#trash"/></svg>
      <p><span class="swatch" style="background:#d00"></span><span class="swatch" style="background:oklch(.5 .2 260)"></span></p>
      <p draggable="true">Card</p><p style="cursor:grab">Grip</p>`);
    expect(await outline()).to.deep.equal([
      'button Late',
      'button trash',
      'box swatch red',
      'box swatch blue',
      'draggable Card',
      'draggable Grip',
    ]);
  });

  it('the text and shapes of a drawing, without its secrets', async () => {
    show(`<svg width="300" height="100"><circle cx="20" cy="30" r="10" fill="green"/><polygon points="50,0 70,20 50,20" fill="gold"/>
      <text x="0" y="90">4242 4242 4242 4242</text><rect data-agent-private width="9" height="9"/></svg>`);
    const [drawing, circle, triangle, text, ...rest] = await outline();
    expect([drawing, circle, triangle, rest]).to.deep.equal([
      'drawing 300x100',
      'circle green at 20,30 20x20',
      'triangle yellow at 60,10 20x20',
      [],
    ]);
    expect(text).to.match(/^text \(hidden\) black at/);
  });

  it('bounds, states, group labels and the spaces in a value', async () => {
    show(`<input type="range" aria-label="Volume" min="2" max="8" value="5"><button aria-expanded="false">More</button>
      <button aria-haspopup="menu">File</button><table><tr><th aria-sort="ascending">Name</table>
      <div role="group" aria-label="Billing"><textarea aria-label="Address">1 High St\n  Leeds</textarea></div>`);
    expect(await outline()).to.deep.equal([
      'slider Volume = "5" from 2 to 8',
      'button More collapsed',
      'button File popup',
      'columnheader Name sorted ascending',
      'Billing:',
      'textbox Address = "1 High St\\n  Leeds" multiline',
    ]);
  });

  it('no secret that line breaks or spaces split', async () => {
    show(
      `<input type="password" value="two words9"><textarea aria-label="Note">4242  4242\n4242\n\n4242 and two\nwords9</textarea>`,
    );
    expect(await read()).not.to.match(/4242|words9/);
  });
});

describe('the change report notices', () => {
  const after = async (html, change) => {
    const page = show(`<div>${html}</div><button>Go</button>`);
    $('button').onclick = () => change(page.firstChild);
    return linesOf(await click('Go'));
  };

  it('a new order', async () => {
    const lines = await after('<p>B</p><p>C</p><p>A</p>', (list) => list.prepend(list.lastChild));
    expect(lines.slice(0, 4)).to.deep.equal(['New, changed or in a new order:', 'A', 'B', 'C']);
  });

  it('text that was there before, among new lines', async () => {
    const lines = await after(
      '<p>Paris</p>',
      (list) => (list.innerHTML = '<p>From</p><p>Paris</p><p>To</p><p>Rome</p>'),
    );
    expect(lines).to.deep.equal(['New or changed:', 'From', 'Paris', 'To', 'Rome']);
  });

  it('one of two like lines going', async () => {
    expect(await after('<p>Milk</p><p>Egg</p><p>Milk</p>', (list) => list.firstChild.remove())).to.deep.equal([
      'Gone: Milk',
    ]);
  });
});

describe('a name in place of a ref', () => {
  it('works with or without its role, and for plain text', async () => {
    show(
      '<button>Save</button><a href="#top" onclick="return false">Save</a><button>9</button><p><span>Loose</span></p>',
    );
    const clicked = recordClicks('button,span');
    for (const name of ['button "save"', '9', 'Loose']) await call('page_click', { ref: name });
    expect(clicked).to.deep.equal(['Save', '9', 'Loose']);
  });

  it('is never guessed', async () => {
    show('<p>Mug</p><button>Delete</button><p>Pan</p><button>Delete</button><button>Save draft</button>');
    const clicked = recordClicks('button');
    expect(await failure(call('page_click', { ref: 'Delete' }))).to.match(
      /Mug\nbutton Delete \[e\d+]\nPan\nbutton Delete \[e/,
    );
    expect(await failure(call('page_click', { ref: 'Save' }))).to.match(/button Save draft \[e/);
    expect(clicked).to.deep.equal([]);
  });

  it('cannot be used to probe for a secret or a private control', async () => {
    show('<p>Your PIN: <b>4815</b></p><button data-agent-private>Salary</button>');
    const answers = await Promise.all(
      ['4815', '4816', 'Salary'].map((name) => failure(call('page_click', { ref: name }))),
    );
    expect(new Set(answers).size).to.equal(1);
  });

  it('binds an approval to the element', async () => {
    const page = show('<button>Pay</button>');
    const target = async (name) => (await tools.page_click.intent({ ref: name })).target;
    const first = await target('Pay');
    expect(await target(await ref('Pay'))).to.equal(first);
    page.innerHTML = '<button>Pay</button>';
    expect(await target('Pay')).not.to.equal(first);
  });
});

describe('a field that a library draws has one line', () => {
  const BOX = 'style="border:1px solid;display:flex;cursor:pointer"';
  const BARE = 'role="combobox" aria-label="Team" style="border:0"';
  const fields = {
    'without the select that it replaces, or its choice as a button': `<select name="team" tabindex="-1" style="position:absolute;clip-path:inset(50%)"><option>Support</select>
      <div><div ${BOX}><div onclick="">Support</div><input ${BARE}></div></div>`,
    'without its arrow': `<div ${BOX}>Support<input ${BARE}><span role="img" aria-label="down" style="pointer-events:none;width:9px"></span></div>`,
    'without its caption, or the copy of it in its outline': `<div id="name">Team</div><div role="combobox" aria-labelledby="name">Support</div>
      <fieldset aria-hidden="true"><legend><span>Team</span></legend></fieldset>`,
  };
  for (const [name, html] of Object.entries(fields))
    it(name, async () => {
      show(html);
      expect(await outline()).to.deep.equal(['combobox Team = "Support"']);
    });
});
