import { html, type TemplateResult } from 'lit';

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** https://www.w3.org/WAI/ARIA/apg/patterns/tabs/ */
export function tabs(panels: Record<string, unknown>, current: string, select: (name: string) => void): TemplateResult {
  const names = Object.keys(panels);

  function onKeydown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (!step) return;
    const index = (names.indexOf(current) + step + names.length) % names.length;
    ((event.currentTarget as Element).children[index] as HTMLElement).focus();
    select(names[index]!);
  }

  return html`
    <div role="tablist" @keydown=${onKeydown}>
      ${names.map(
        (name) =>
          html`<button
            role="tab"
            aria-selected=${name === current}
            tabindex=${name === current ? 0 : -1}
            @click=${() => select(name)}
          >
            ${name}
          </button>`,
      )}
    </div>
    <div role="tabpanel" aria-label=${current}>${panels[current]}</div>
  `;
}
