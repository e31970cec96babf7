import type { Agent } from '../../agent/api.ts';
import type { View } from '../../agent/view/view.ts';
import type { Transcript } from '../elements/transcript/transcript.ts';
import type { Frame } from '../frame/frame.ts';
import type { PanelElement } from '../kit/panel-element.ts';

/** The panel, as its controllers see it. */
export interface PanelHost extends PanelElement {
  readonly agent: Agent;
  readonly frame: Frame;
  /** The view that was last rendered. */
  readonly view: View;
  readonly transcript: Transcript;
  readonly showing: boolean;
}
