import type { Shape } from './shape.ts';

const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
const SAMPLE_LENGTH = 600;

/**
 * `dir="auto"` goes by the first letter, which in an Arabic list is often that of a Latin name. So a block runs right
 * to left when a third of its opening words do.
 */
export function setDirections(sections: Shape[]): void {
  for (const { element } of sections.flatMap(({ children }) => children as Shape[])) {
    if (!element?.hasAttribute('dir')) continue;
    const words = element.textContent.slice(0, SAMPLE_LENGTH).match(/[\p{L}\p{M}]+/gu) ?? [];
    const count = words.filter((word) => RIGHT_TO_LEFT.test(word)).length;
    element.setAttribute('dir', !count ? 'auto' : count * 3 >= words.length ? 'rtl' : 'ltr');
  }
}
