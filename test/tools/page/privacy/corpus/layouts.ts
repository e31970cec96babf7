// The ways in which sites put a caption beside a field. Each takes rows of [caption, value, attributes].
// Fields get neutral names, so that only what a row says can give a secret away.
let count = 0;

const layout =
  (row, around = (rows) => rows) =>
  (...rows) => {
    const html = rows.map(([caption, value, attributes = '']) => {
      const id = `f${++count}`;
      const input = (more = '') => `<input id="${id}" name="${id}" value="${value}" ${attributes} ${more}>`;
      return row(caption, input, id);
    });
    return `<form>${around(html.join(''))}<button>OK</button></form>`;
  };

export const labelled = layout((caption, input, id) => `<p><label for="${id}">${caption}</label> ${input()}</p>`);
export const wrapped = layout((caption, input) => `<label>${caption} ${input()}</label>`);
export const bare = layout((caption, input) => `${caption} ${input()}<br>`);
export const stacked = layout((caption, input) => `<div>${caption}</div>${input()}`);
export const placeholders = layout((caption, input) => input(`placeholder="${caption}"`));
export const floating = layout((caption, input) => `<div>${input()}<span>${caption}</span></div>`);
export const nested = layout(
  (caption, input) =>
    `<div><div><span>${caption}</span><i>*</i></div><div><div><span></span>${input()}</div><small></small></div></div>`,
);
export const cells = layout(
  (caption, input) => `<tr><td>${caption}</td><td>${input()}</td></tr>`,
  (rows) => `<table>${rows}</table>`,
);
export const terms = layout(
  (caption, input) => `<dt>${caption}</dt><dd>${input()}</dd>`,
  (rows) => `<dl>${rows}</dl>`,
);
export const components = layout(
  (caption, input) =>
    `<x-field><template shadowrootmode="open"><div><slot></slot></div><div>${input()}</div></template>${caption}</x-field>`,
);

/** One value over several boxes. */
export const boxes = (values, attributes = '', between = '') =>
  values.map((value) => `<input value="${value}" ${attributes}>`).join(between);

export const digitBoxes = (code, attributes = 'maxlength="1"') =>
  boxes(
    [...code].map((digit) => `[[${digit}]]`),
    attributes,
  );

export const table = (headers, ...rows) =>
  `<table><tr><th>${headers.join('<th>')}${rows.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`;
