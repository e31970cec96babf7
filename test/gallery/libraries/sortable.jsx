import { DndContext } from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable } from '@dnd-kit/sortable';
import Sortable from 'sortablejs';
import { drag, impossible, plain, reactIn, task } from '../tasks.jsx';

const ITEMS = ['One', 'Two', 'Three', 'Four'];
const list = (items) =>
  `<ul style="min-height:60px">${items.map((item) => `<li style="padding:10px" data-id="${item}">${item}</li>`).join('')}</ul>`;
const sortable = (settings) =>
  plain(list(ITEMS), ($) => {
    const sorted = new Sortable($('ul'), { animation: 150, ...settings });
    return () => (sorted.toArray().join() === ITEMS.join() ? null : sorted.toArray());
  });
const board = plain(
  `<div style="display:grid;grid-template-columns:1fr 1fr">${list(ITEMS)}${list(['Done'])}</div>`,
  ($) => {
    const [, done] = [$('ul'), $('ul+ul')].map((column) => new Sortable(column, { group: 'board' }));
    return () => done.toArray().sort();
  },
);

function Item({ id }) {
  const { attributes, listeners, setNodeRef, transform } = useSortable({ id });
  return (
    <div ref={setNodeRef} {...attributes} {...listeners} style={{ padding: 10, translate: `0 ${transform?.y ?? 0}px` }}>
      {id}
    </div>
  );
}
const kit = reactIn()(
  (items, set) => (
    <DndContext
      onDragEnd={({ active, over }) => over && set(arrayMove(items, items.indexOf(active.id), items.indexOf(over.id)))}
    >
      <SortableContext items={items}>
        {items.map((id) => (
          <Item key={id} id={id} />
        ))}
      </SortableContext>
    </DndContext>
  ),
  ITEMS,
);

export default [
  task('SortableJS, down', sortable(), ['Two', 'Three', 'One', 'Four'], drag('One', 'Three')),
  task('SortableJS, up', sortable(), ['Four', 'One', 'Two', 'Three'], drag('Four', 'One')),
  task(
    'SortableJS, by pointer',
    sortable({ forceFallback: true }),
    ['Two', 'Three', 'One', 'Four'],
    drag('One', 'Three'),
  ),
  task('SortableJS, to another list', board, ['Done', 'Two'], drag('Two', 'Done')),
  impossible('SortableJS, locked', sortable({ disabled: true }), 'no effect', drag('One', 'Three')),
  task('dnd-kit, down', kit, ['Two', 'Three', 'One', 'Four'], drag('One', 'Three')),
  task('dnd-kit, up', kit, ['Four', 'One', 'Two', 'Three'], drag('Four', 'One')),
];
