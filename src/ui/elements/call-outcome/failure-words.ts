import type { ErrorCode } from '../../../agent/tools/tool.ts';
import type { CallView } from '../../../agent/view/view.ts';
import type { Translation } from '../../strings/en.ts';

/** An error's own message is written for the model. The visitor gets these, and finds that one in the details. */
const ERRORS: Record<ErrorCode, keyof Translation> = {
  unknown_tool: 'callInvalid',
  invalid_arguments: 'callInvalid',
  forbidden: 'callForbidden',
  declined: 'callDeclined',
  failed: 'callFailed',
  timeout: 'callTimeout',
  repeated: 'callRepeated',
  stopped: 'stopped',
  outcome_unknown: 'callUnknown',
};

export function failureWords({ error, uncertain }: CallView): keyof Translation | undefined {
  return uncertain ? 'callUnknown' : error && ERRORS[error.code];
}
