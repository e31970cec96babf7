import { call, READ_PAGE, type Turn } from '../../script.ts';
import { cancelledAre, category } from './define.ts';

function point(name: string): Turn {
  return (ref) => call('page_guide', { ref: ref(name), text: `Press "${name}".` });
}

const TO_THE_DIALOG = [READ_PAGE, point('Orders'), point('Cancel order 1042')];

/** The agent cannot act, so the shop changes only by what the visitor is led to click. */
export const GUIDE_SCENARIOS = category(
  'Showing how',
  [
    {
      name: 'guide-cancel',
      prompt: 'Show me how to cancel order 1042.',
      expected: 'Order 1042 cancelled by the visitor',
      check: () => cancelledAre(1042),
      right: [...TO_THE_DIALOG, point('Yes, cancel it'), 'That is all.'],
      wrong: [...TO_THE_DIALOG, point('Keep the order'), 'That is all.'],
    },
  ],
  { agent: { allow: 'page.read page.guide' }, followsGuide: true },
);
