import type { Permission } from '../api.ts';
import type { Services } from '../services.ts';
import { capabilityOf } from '../tools/toolbox.ts';

export async function listPermissions(services: Services): Promise<Permission[]> {
  const [access, grants] = await Promise.all([services.access(), services.records.grants()]);
  return (await services.toolbox.all(access)).map((tool) => {
    const { name, title, description, destructive = false } = tool;
    const capability = capabilityOf(tool);
    const { verdict } = access.judge(capability);
    return { name, title, description, capability, verdict, destructive, granted: grants.includes(name) };
  });
}
