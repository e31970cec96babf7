/** Names a user's database and channel, and starts their keys and locks. Quoted, so that none starts another user's. */
export function storagePrefix(user: string): string {
  return `agent-chat:${JSON.stringify(user)}`;
}

/** Names the database that holds a device's copies of its user's account. */
export function copiesName(prefix: string): string {
  return `${prefix}copies`;
}

/** The users whose `sign-in` is among these keys. */
export function usersWithKeys(keys: string[]): string[] {
  const quoted = keys.flatMap((key) => /^agent-chat:(".*")sign-in$/s.exec(key)?.[1] ?? []);
  return quoted.map((user) => JSON.parse(user) as string);
}
