import type { AgentChat } from 'agent-chat-element';
import { html, type TemplateResult } from 'lit';
import { ACCOUNT_COOKIE, accountIn, ACCOUNTS, HISTORY_PATH } from '../account.ts';

const MONTH_SECONDS = 30 * 86_400;

export function applyAccount(chat: AgentChat): void {
  chat.user = accountIn(document.cookie);
  chat.historyUrl = chat.user && HISTORY_PATH;
}

/** Signs in and out, to show threads that follow an account. */
export function accountPanel(chat: AgentChat, onChange: () => void): TemplateResult {
  function setAccount(name = ''): void {
    document.cookie = `${ACCOUNT_COOKIE}=${name}; path=/; samesite=lax; max-age=${name ? MONTH_SECONDS : 0}`;
    onChange();
  }

  async function signOut(): Promise<void> {
    // First, while the cookie still lets the last writes through.
    await chat.signOut();
    setAccount();
  }

  if (!chat.user) {
    return html`<p>
        Chats are kept in this browser. Sign in, and the demo's server keeps them in its embedded database.
      </p>
      <div class="row">
        ${ACCOUNTS.map((name) => html`<button @click=${() => setAccount(name)}>Sign in as ${name}</button>`)}
      </div>`;
  }
  return html`<p>
      Signed in as ${chat.user}. Open this address in a private window and sign in as ${chat.user} there too. It is
      another device: find this chat under Chats, go on with it, or answer its approval.
    </p>
    <p class="muted">Signing out clears this browser and keeps the account's chats.</p>
    <div class="row"><button @click=${signOut}>Sign out</button></div>`;
}
