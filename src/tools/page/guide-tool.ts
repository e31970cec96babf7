import { ToolError, type StepOutcome, type Tool } from '../../agent/tools/tool.ts';
import { say } from '../wording/say.ts';
import { checkNotBehind, checkUsable, highlightRefs } from './act/target.ts';
import { reportStep, startStep } from './guide/report.ts';
import { object, STRING } from './input-schemas.ts';
import { describeTarget } from './intent/describe-target.ts';
import { identityOf } from './intent/find-again.ts';
import { elementOf } from './read/lookup.ts';
import { scanAffordably } from './read/scan.ts';

const MAX_TEXT_LENGTH = 400;
const OUTCOMES: StepOutcome[] = ['done', 'confirmed', 'skipped', 'other', 'gone'];

export const pageGuide: Tool<{ ref: string; text: string }> = {
  name: 'page_guide',
  description: 'Show the visitor how: point at a control, say one step, and wait until they do it.',
  inputSchema: object({ ref: STRING, text: STRING }, 'ref', 'text'),
  // It waits for a person, which a site that wrote `page.*` for an agent that acts has not asked for.
  optIn: true,
  answerSchema: { type: 'string', enum: OUTCOMES },
  async intent({ ref, text: given }) {
    const text = given.trim();
    if (!text || text.length > MAX_TEXT_LENGTH) {
      throw new ToolError('invalid_arguments', `text must say the step, in 1 to ${MAX_TEXT_LENGTH} characters.`);
    }
    const element = await elementOf(ref);
    const page = await scanAffordably();
    checkUsable(element);
    checkNotBehind(element, page.modal);
    startStep(page);
    const target = identityOf(element);
    const summary = say('pointAt', describeTarget(element), text);
    // The result tells what the step did to the page.
    return { summary, target, changes: [], capabilities: ['page.read'], step: { target, text } };
  },
  highlight: ({ ref }) => highlightRefs(ref),
  guide: {
    watch: async (step, context) => (await import('./guide/watch-step.ts')).watchStep(step, context),
    report: reportStep,
  },
};
