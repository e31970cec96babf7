export const HISTORY_PATH = '/api/history';
export const ACCOUNTS = ['Ana', 'Ben'];

/** The demo's sign-in is a cookie with a name in it. A real site's `authorize` checks a session. */
export const ACCOUNT_COOKIE = 'demo-account';

export function accountIn(cookies: string | null): string | undefined {
  return ACCOUNTS.find((name) => cookies?.split('; ').includes(`${ACCOUNT_COOKIE}=${name}`));
}
