// A submit that was held back is asked for, and carried out, by a click on its form.
import type { Intent, IntentContext, ToolContext } from '../../../agent/tools/tool.ts';
import { say } from '../../wording/say.ts';
import { activate } from '../act/activation.ts';
import { fieldsOf } from '../dom/rendered-tree.ts';
import { isOffLimits } from '../dom/marks.ts';
import { destinationOf } from '../navigation/destination.ts';
import { heldSubmits } from '../navigation/submits.ts';
import { nameOf } from '../read/names.ts';
import { quoted } from './describe-target.ts';
import { intentOf } from './page-intent.ts';

export function intendHeldSubmit(form: Element, context: IntentContext): Intent {
  // Few forms have a name, so their fields stand for it.
  const fields = fieldsOf(form as HTMLFormElement).filter((field) => field.type !== 'hidden' && !isOffLimits(field));
  const name = fields.flatMap((field) => nameOf(field) || []).join(', ');
  const summary = say('submitForm', name && quoted(name)).trim();
  return intentOf({ summary, targets: [form], destination: destinationOf(form), routine: false }, context);
}

export async function releaseHeldSubmit(form: Element, context: ToolContext): Promise<string> {
  const action = { done: 'Submitted the form.', targets: [form], perform: heldSubmits.get(form)! };
  const report = await activate(form, action, context);
  heldSubmits.delete(form);
  return report;
}
