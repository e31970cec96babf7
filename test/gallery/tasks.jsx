// The words in which the libraries' tasks are written.
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { createApp, ref } from 'vue';

export const REGIONS = ['North', 'North West', 'South', 'East', 'West'];
export const ROOMS = Array.from({ length: 200 }, (_, index) => `Room ${index + 1}`);
export const options = (labels) => labels.map((label) => ({ label, value: label }));

/** A search on a slow server. */
export const searchRegions = (words) =>
  new Promise((resolve) =>
    setTimeout(
      resolve,
      900,
      REGIONS.filter((region) => words && region.includes(words)),
    ),
  );

export const isoDate = (date) => date && new Date(date).toLocaleDateString('sv');

export const fill = (ref, value) => ['page_fill', { fields: [{ ref, value }] }];
export const click = (ref) => ['page_click', { ref }];
export const mouse = (action, ref, at) => ['page_mouse', { action, ref, at }];
export const hover = (ref) => mouse('hover', ref);
export const drag = (ref, to) => ['page_drag', { ref, to }];
export const press = (key, ref, times) => ['page_press', { key, ref, times }];
export const edit = (ref, find, replace) => ['page_edit', { ref, find, replace }];

/** After the steps, the application's state must be `wanted`, and the last report must say that it worked. */
export const task = (name, mount, wanted, ...steps) => ({ name, mount, wanted, steps });

/** The step cannot be done. It must fail with these words, and leave the state empty. */
export const impossible = (name, mount, refusal, ...steps) => ({ name, mount, wanted: null, refusal, steps });

/** The tools cannot do this yet. It counts as not passed, and fails the run only by a false success. */
export const gap = (task) => ({ ...task, isGap: true });

/** Mounts `render(value, setValue)`, whose value is the application's state. */
export const reactIn =
  (wrap = (content) => content) =>
  (render, initial = null, read = (value) => value) =>
  (root, report) => {
    function App() {
      const [value, setValue] = useState(initial);
      report(() => read(value));
      return render(value, setValue);
    }
    createRoot(root).render(wrap(<App />));
  };

/** Mounts a template, whose `value` is the application's state. */
export const vueIn =
  (plugin) =>
  (template, initial = null, read = (value) => value) =>
  (root, report) => {
    const value = ref(initial);
    report(() => read(value.value));
    const data = { value, REGIONS, ROOMS, options };
    createApp({ template, setup: () => data })
      .use(plugin)
      .mount(root);
  };

/** Mounts markup, and then `start`, which gives a function that reads the state. */
export const plain = (html, start) => async (root, report) => {
  root.innerHTML = html;
  report(await start((selector) => root.querySelector(selector)));
};

export const selectHtml = (labels, attributes = '', chosen = []) =>
  `<label for="it">Region</label><select id="it" name="it" style="width:300px" ${attributes}>${attributes.includes('multiple') ? '' : '<option></option>'}
  ${labels.map((label) => `<option ${chosen.includes(label) ? 'selected' : ''}>${label}</option>`).join('')}</select>`;
