import { ToolError, type JsonSchema } from '../../agent/tools/tool.ts';
import type { ForeignTool } from '../mcp/foreign.ts';
import { isOffLimits } from '../page/dom/marks.ts';
import { closest, fieldsOf } from '../page/dom/rendered-tree.ts';
import { HIDDEN } from '../page/privacy/sanitize.ts';
import { currentValue, isSecret } from '../page/privacy/secret-fields.ts';
import { say } from '../wording/say.ts';
import { modelContextOf } from './model-context.ts';
import { secretArguments } from './secret-arguments.ts';

type Run = (args: object, signal?: AbortSignal) => Promise<string>;

/** The forms that declare a tool, through open shadow roots. */
export function findForms(root: Document | ShadowRoot): HTMLFormElement[] {
  const forms = [...root.querySelectorAll<HTMLFormElement>('form[toolname]')];
  for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot) forms.push(...findForms(shadowRoot));
  return forms;
}

/** Holds a form's tool to the rules for acting on a page, which the browser knows nothing of. */
export function formTool(tool: ForeignTool, form: HTMLFormElement, run: Run): ForeignTool {
  const fields = fieldsOf(form);
  const secrets = fields.filter((field) => isSecret(field) || isOffLimits(field));
  const withheld = [...secrets, ...fields.filter(({ type }) => type === 'hidden')].map(({ name }) => name);
  const submits = form.hasAttribute('toolautosubmit');
  const button = fields.find(({ type }) => type === 'submit');
  const action = button?.getAttribute('formaction') ?? form.getAttribute('action') ?? '';
  const origin = URL.canParse(action, form.baseURI) ? new URL(action, form.baseURI).origin : undefined;
  const leavesOrigin = submits && origin !== window.origin;
  const asks = [form, ...fields].some((element) => closest(element, '[data-agent-confirm]'));

  /** A field that the form does not have may be a secret one under another name. */
  const isSecretArgument = (name: string, args: Record<string, unknown>): boolean => {
    const filled = (field: Element): string => String(args[field.getAttribute('name') ?? ''] ?? currentValue(field));
    const named = fields.filter((field) => field.name === name);
    return !named.length || withheld.includes(name) || named.some((field) => isSecret(field, filled));
  };

  const name = say('quoted', tool.title || tool.name);
  return {
    ...tool,
    inputSchema: without(tool.inputSchema ?? {}, withheld),
    secrets: (args) => secretArguments(args, tool.inputSchema, (name) => isSecretArgument(name, args)),
    intent: () => ({
      summary: say(submits ? 'submitForm' : 'fillForm', leavesOrigin ? say('sentTo', name, origin!) : name),
      // Submitting also sends the secrets that the visitor, or a password manager, has put in the form.
      confirm: asks || leavesOrigin || (submits && secrets.length > 0),
    }),
    async execute(args, { signal, allows }) {
      // Without a button the browser refuses a form that the visitor would have to submit, and says so.
      if (!submits && button) return fill(form, () => run(args));
      const values = secrets.map(({ value }) => value).filter((value) => value.length > 2);
      const output = await (allows('page.navigate') ? run(args, signal) : staying(form, () => run(args, signal)));
      return values.reduce((text, value) => text.replaceAll(value, HIDDEN), output);
    },
  };
}

function without({ properties, required, ...schema }: JsonSchema, names: string[]): JsonSchema {
  return {
    ...schema,
    properties: Object.fromEntries(Object.entries(properties ?? {}).filter(([name]) => !names.includes(name))),
    required: ((required ?? []) as string[]).filter((name) => !names.includes(name)),
    additionalProperties: false,
  };
}

/** The browser keeps such a call pending until the visitor submits, which may be never, so the run does not wait. */
async function fill(form: HTMLFormElement, run: () => Promise<string>): Promise<string> {
  const listening = new AbortController();
  const filled = new Promise<string>((resolve) => {
    const onActivated = (event: Event & { toolName?: string }): void => {
      if (event.toolName !== form.getAttribute('toolname')) return;
      resolve('The form is filled in but not submitted. Ask the visitor to check it and submit it.');
    };
    modelContextOf(form.ownerDocument)!.addEventListener('toolactivated', onActivated, listening);
  });
  return Promise.race([filled, run()]).finally(() => listening.abort());
}

/** Lets the page's script answer the submit, but stops one that would load another page. */
async function staying(form: HTMLFormElement, run: () => Promise<string>): Promise<string> {
  const listening = new AbortController();
  const root = form.getRootNode();
  const top = root === form.ownerDocument ? form.ownerDocument.defaultView! : root;
  let stopped = false;
  const stopIfLast = (event: Event): void => {
    const last = event.cancelBubble || event.currentTarget === top;
    if (!last || event.target !== form || event.defaultPrevented || form.getAttribute('method') === 'dialog') return;
    event.preventDefault();
    stopped = true;
  };
  for (let node: Node | null = form; node; node = node.parentNode)
    node.addEventListener('submit', stopIfLast, listening);
  top.addEventListener('submit', stopIfLast, listening);
  try {
    return await run();
  } catch (error) {
    if (!stopped) throw error;
    throw new ToolError(
      'forbidden',
      'The form is filled in but not submitted, because that would leave the page, which needs page.navigate.',
    );
  } finally {
    listening.abort();
  }
}
