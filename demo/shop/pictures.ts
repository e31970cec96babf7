import { html, svg, type TemplateResult } from 'lit';
import type { ProductId } from './catalog.ts';

const DRAWINGS: Record<ProductId, TemplateResult> = {
  mug: svg`<path d="M100 52h8a14 14 0 0 1 0 28h-8" fill="none" stroke="#9c4a28" stroke-width="7"/>
    <path d="M52 38h52v50a12 12 0 0 1-12 12H64a12 12 0 0 1-12-12z" fill="#bd5f38"/>
    <path d="M52 38h52v22c-14 8-34-6-52 3z" fill="#fbf4e8"/>`,
  kettle: svg`<path d="M58 90c-22 0-8-40-30-44M104 52h20l6 30" fill="none" stroke="#2d3436" stroke-width="5" stroke-linecap="round" stroke-linejoin="round"/>
    <path d="M63 46h38l11 54H52z" fill="#384143"/><path d="M65 41h34v5H65z" fill="#22282a"/>
    <circle cx="82" cy="35" r="6" fill="#b98651"/>`,
  grinder: svg`<path d="M76 38V26h34" fill="none" stroke="#596065" stroke-width="4" stroke-linejoin="round"/>
    <circle cx="112" cy="23" r="8" fill="#8a5a33"/><rect x="59" y="36" width="34" height="64" rx="5" fill="#8d969b"/>
    <path d="M59 50h34v24H59z" fill="#384143"/>`,
  beans: svg`<path d="M57 30h46l6 70H51z" fill="#c49a68"/><path d="M56 23h48v10H56z" fill="#a67c4c"/>
    <rect x="63" y="52" width="34" height="36" rx="3" fill="#fbf4e8"/><ellipse cx="80" cy="70" rx="8" ry="11" fill="#5b3823"/>
    <path d="M81 59c-6 8 4 14-2 22" fill="none" stroke="#fbf4e8" stroke-width="1.5"/>`,
  dripper: svg`<path d="M104 56h6c14 0 6 22-14 22" fill="none" stroke="#3e6a63" stroke-width="6"/>
    <path d="M50 38h60l-4 10H54z" fill="#fffdf8"/><path d="M44 46h72L91 94H69z" fill="#4f8178"/>
    <rect x="50" y="93" width="60" height="7" rx="3.5" fill="#3e6a63"/>`,
  filters: svg`<path d="M48 44q42-20 76 12l-40 44-18-4z" fill="#c49a68"/>
    <path d="M36 54q40-26 80 0L88 100H64z" fill="#e0c39a"/>
    <path d="M44 54l23 41h18" fill="none" stroke="#b58c5a" stroke-width="2" stroke-dasharray="2 3"/>`,
  scale: svg`<path d="M58 50h44c0 14-8 22-22 22s-22-8-22-22z" fill="#fffdf8"/>
    <rect x="40" y="72" width="80" height="6" rx="3" fill="#8d969b"/><rect x="36" y="79" width="88" height="21" rx="5" fill="#384143"/>
    <rect x="66" y="85" width="28" height="9" rx="2" fill="#b9dcc8"/>`,
  press: svg`<path d="M100 50h14v36h-14" fill="none" stroke="#384143" stroke-width="5" stroke-linejoin="round"/>
    <rect x="56" y="40" width="44" height="60" rx="4" fill="#f7fbfb"/><path d="M59 62h38v35H59z" fill="#5b3823"/>
    <path d="M78 22v40M58 62h40" stroke="#8d969b" stroke-width="3"/><path d="M54 42q24-16 48 0z" fill="#384143"/>
    <circle cx="78" cy="20" r="5" fill="#384143"/>`,
};

export function picture(id: ProductId): TemplateResult {
  return html`<svg class="picture ${id}" viewBox="0 0 160 120" aria-hidden="true">
    <ellipse cx="80" cy="101" rx="44" ry="4" fill="#0002" />
    ${DRAWINGS[id]}
  </svg>`;
}
