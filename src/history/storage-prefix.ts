/** Names a user's database and channel, and starts their keys and locks. Quoted, so that none starts another user's. */
export function storagePrefix(user: string): string {
  return `agent-chat:${JSON.stringify(user)}`;
}
