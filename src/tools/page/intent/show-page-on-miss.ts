import { ToolError, type Tool } from '../../../agent/tools/tool.ts';
import { NoSuchTarget } from '../read/lookup.ts';
import { readPage } from '../read/reading.ts';

/** Lets a model that named the wrong thing recover in one step, but only where it could read the page unasked. */
export function showingPageOnMiss(tool: Tool): Tool {
  return {
    ...tool,
    async intent(args, context) {
      try {
        return await tool.intent!(args, context);
      } catch (error) {
        if (!(error instanceof NoSuchTarget) || !context?.allows?.('page.read')) throw error;
        throw new ToolError(error.code, `${error.message} Give a ref from the page:\n${await readPage()}`);
      }
    },
  };
}
