import { english, type Translation } from '../strings/en.ts';
import { PanelElement } from './panel-element.ts';

/** The base of the elements that load on demand. Their English comes with them. */
export class ExtraElement extends PanelElement {
  get strings(): Translation {
    return { ...english, ...this.env.strings };
  }
}
