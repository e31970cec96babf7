import { whileConnected } from '../base/while-connected.ts';
import type { PanelHost } from './panel-host.ts';

/** Keeps a full-screen panel above an on-screen keyboard, which shrinks only the visual viewport. */
export function leaveRoomForKeyboard(host: PanelHost): void {
  const fit = (): void => {
    const { height, offsetTop, scale } = visualViewport!;
    const { style } = host.frame.element;
    // A pinch zoom shrinks the viewport too, and the visitor then wants to pan over the panel.
    const zoomed = scale > 1.2;
    style.setProperty('--_viewport-height', zoomed ? '' : `${height}px`);
    style.setProperty('--_viewport-top', zoomed ? '' : `${offsetTop}px`);
  };
  whileConnected(host, (signal) => {
    if (!navigator.maxTouchPoints) return;
    for (const type of ['resize', 'scroll']) visualViewport!.addEventListener(type, fit, { signal });
    fit();
  });
}
