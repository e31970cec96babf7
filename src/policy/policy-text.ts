import { parseUniqueKeys } from '../common/unique-keys.ts';
import { parsePolicy, type PolicyDocument } from './policy.ts';

/** Reads a policy file. A repeated key is refused, because the rules under its first use would be lost. */
export function parsePolicyText(text: string): PolicyDocument {
  const document = parseUniqueKeys(text.trim());
  parsePolicy(document);
  return document as PolicyDocument;
}
