import type { JsonSchema } from '../../agent/tools/tool.ts';
import { meaningOf, namesSecret } from '../page/privacy/caption-meaning.ts';
import { redact } from '../page/privacy/sanitize.ts';

/**
 * The values among a call's arguments, which have not been validated, that must be masked: those named or described as a
 * secret, those that hold one, and those that `isDoubtful` picks by name.
 */
export function secretArguments(
  args: unknown,
  schema: JsonSchema | undefined,
  isDoubtful: (name: string, value: string) => boolean = () => false,
): string[] {
  const properties = Object(schema?.properties) as Record<string, JsonSchema | undefined>;
  return Object.entries(Object(args) as object).flatMap(([name, given]: [string, unknown]) => {
    const property = properties[name];
    if (typeof given === 'object') return secretArguments(given, (property?.items as JsonSchema) ?? property ?? schema);
    if (typeof given === 'boolean' || given === '') return [];
    const value = String(given);
    const isNamed = [name, property?.title, property?.description].some((words) =>
      namesSecret(meaningOf(String(words ?? ''))),
    );
    return isNamed || isDoubtful(name, value) || redact(value) !== value ? value : [];
  });
}
