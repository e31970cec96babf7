import { css, html, nothing, type TemplateResult } from 'lit';
import type { Permission } from '../../../agent/api.ts';
import { button } from '../../kit/buttons.ts';
import { features } from '../load-extras.ts';
import type { Screen } from '../../panel/panel.ts';
import { format } from '../../strings/en-features.ts';
import { WordedFeature } from '../../kit/form.styles.ts';
import { screen, screenStyles } from '../../kit/screen-layout.ts';

const GROUPS = ['granted', 'asks', 'allowed', 'denied'] as const;

/** What the agent may do on this host, and taking back "always allow". */
export default class Permissions extends WordedFeature implements Screen {
  readonly styles = [screenStyles, styles];
  #permissions?: Permission[];
  #request?: Promise<unknown>;

  reset(): void {
    this.#permissions = this.#request = undefined;
  }

  render(): TemplateResult {
    const { strings } = this;
    if (!this.#request) void this.#load();
    const groups = GROUPS.map((group) => {
      const members = this.#permissions?.filter((permission) => groupOf(permission) === group);
      if (!members?.length) return nothing;
      return html`<h4 class=${group}>${strings[group]}</h4>
        <ul>
          ${members.map((permission) => this.#permission(permission))}
        </ul>`;
    });
    return screen(
      this.panel,
      'permissions',
      html`<div class="screen-body permissions" role="group" aria-label=${strings.permissions} tabindex="0">
        <p>${format(strings.permissionsIntro, { host: location.host })}</p>
        ${this.#permissions?.length === 0 ? html`<p class="empty">${strings.noPermissions}</p>` : groups}
      </div>`,
    );
  }

  #permission(permission: Permission): TemplateResult {
    const { panel } = this;
    const revoke = async (): Promise<void> => {
      await panel.attempt(panel.agent.revoke(permission.name));
      await this.#load();
    };
    return html`<li>
      <div>
        <bdi>${permission.title ?? panel.titleOf(permission)}</bdi>
        ${permission.title ? nothing : html`<small><bdi>${permission.description}</bdi></small>`}
      </div>
      ${permission.granted ? button(this.strings.revoke, revoke) : nothing}
    </li>`;
  }

  async #load(): Promise<void> {
    const { panel } = this;
    const request = (this.#request = panel.attempt(panel.agent.permissions()));
    const permissions = await request;
    if (request !== this.#request || panel.screen !== features.permissions) return;
    this.#permissions = permissions;
    panel.update();
  }
}

function groupOf({ verdict, destructive, granted }: Permission): (typeof GROUPS)[number] {
  if (verdict === 'deny') return 'denied';
  if (destructive) return 'asks';
  if (verdict === 'allow') return 'allowed';
  return granted ? 'granted' : 'asks';
}

const styles = css`
  .screen-body.permissions {
    padding: 0 1.1em 1em;
  }
  .permissions > p {
    font-size: 0.93em;
    color: var(--_muted);
  }
  .permissions h4 {
    margin: 1.3em 0 0.5em;
    font-size: 0.87em;
    font-weight: 600;
  }
  .permissions ul {
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
  .permissions li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.8em;
    padding: 0.6em 0.8em;
  }
  .permissions li + li {
    border-top: 1px solid var(--_border);
  }
  .permissions small {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    overflow: hidden;
  }
`;
