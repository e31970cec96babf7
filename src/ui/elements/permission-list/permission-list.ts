import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import type { Permission } from '../../../agent/api.ts';
import { button } from '../../kit/buttons.ts';
import { LatestResult } from '../../kit/latest-result.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { screenStyles } from '../../kit/screen-layout.styles.ts';
import { screenLayout } from '../../kit/screen-layout.ts';
import { titleOf } from '../../kit/titles.ts';
import { fillIn } from '../../strings/placeholders.ts';
import { permissionListStyles } from './permission-list.styles.ts';

const GROUPS = ['granted', 'asks', 'allowed', 'denied'] as const;

type Group = (typeof GROUPS)[number];

/** What the agent may do on this host, and taking back "always allow". */
class PermissionList extends ExtraElement {
  static override styles = [screenStyles, permissionListStyles];
  static override properties: PropertyDeclarations = { historyVersion: {} };

  /** The list is read again whenever this changes. */
  declare historyVersion: number;

  #permissions = new LatestResult(this, () => this.env.agent.permissions());

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.size) void this.#permissions.refresh();
  }

  protected override render(): TemplateResult {
    const { strings } = this;
    return screenLayout(
      this,
      'permissions',
      html`<div class="screen-body permissions" role="group" aria-label=${strings.permissions} tabindex="0">
        <p>${fillIn(strings.permissionsIntro, { host: location.host })}</p>
        ${this.#permissions.value?.length === 0 ? html`<p class="empty">${strings.noPermissions}</p>` : nothing}
        ${GROUPS.map((group) => this.#group(group))}
      </div>`,
    );
  }

  #group(group: Group): unknown {
    const members = this.#permissions.value?.filter((permission) => groupOf(permission) === group);
    if (!members?.length) return nothing;
    return html`<h4>${this.strings[group]}</h4>
      <ul>
        ${members.map((permission) => this.#permission(permission))}
      </ul>`;
  }

  #permission({ name, title, description, granted }: Permission): TemplateResult {
    const { agent } = this.env;
    const { strings } = this;
    const revoke = (): unknown => this.attempt(agent.revoke(name));
    return html`<li>
      <div>
        <bdi>${title ?? titleOf(agent, name)}</bdi>
        ${title ? nothing : html`<small><bdi>${description}</bdi></small>`}
      </div>
      ${granted ? button(strings.revoke, revoke) : nothing}
    </li>`;
  }
}

function groupOf({ verdict, destructive, granted }: Permission): Group {
  if (verdict === 'deny') return 'denied';
  if (destructive) return 'asks';
  if (verdict === 'allow') return 'allowed';
  return granted ? 'granted' : 'asks';
}

customElements.define('agent-chat-permission-list', PermissionList);
