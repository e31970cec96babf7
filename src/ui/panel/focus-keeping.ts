import { create } from '../base/create-element.ts';
import { whileConnected } from '../base/while-connected.ts';
import type { PanelHost } from './panel-host.ts';

/** Fires `return-focus` when the focused control is removed or hidden, as a button often is once it has done its work. */
export function rescueFocus(host: PanelHost): void {
  let focused: HTMLElement | undefined;
  const check = (): void => {
    if (!focused || !host.showing) return;
    const hidden = focused.localName === 'button' && !(focused.checkVisibility?.({ visibilityProperty: true }) ?? true);
    if (hidden || !focused.isConnected) host.fire('return-focus');
    else if (focused !== host.root.activeElement) watch(undefined);
  };
  const observer = new MutationObserver(check);
  const watch = (control: typeof focused): void => {
    focused = control;
    if (control) observer.observe(host.frame.element, { subtree: true, childList: true, attributeFilter: ['class'] });
    else observer.disconnect();
  };
  whileConnected(host, (signal) => {
    const { element, draft } = host.frame;
    // The input never goes away, so nothing is watched while the visitor writes.
    const onFocus = ({ target }: Event): void => watch(target === draft.input ? undefined : (target as HTMLElement));
    host.root.addEventListener('focusin', onFocus, { signal });
    element.addEventListener('focusout', () => queueMicrotask(check), { signal });
    return [() => watch(undefined)];
  });
}

/** A full-screen panel covers the page, so Tab goes round within it. The guards show only at that size. */
export function keepTabInside(host: PanelHost): void {
  const guard = (otherEnd: 0 | -1): HTMLElement => {
    const element = create('i', { class: 'guard', tabindex: '0' });
    element.onfocus = () => {
      const controls = [...host.frame.element.querySelectorAll<HTMLElement>(':enabled')];
      const visible = controls.filter((control) => control.offsetWidth);
      visible.at(otherEnd)?.focus();
    };
    return element;
  };
  whileConnected(host, () => {
    const [first, last] = [guard(-1), guard(0)];
    host.frame.element.prepend(first);
    host.frame.element.append(last);
    return [() => first.remove(), () => last.remove()];
  });
}
