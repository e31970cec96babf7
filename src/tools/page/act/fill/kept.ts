/**
 * What writing a field gives back. Asked once the page has settled, it tells whether the page kept the value, or gives
 * the reason why that cannot be confirmed.
 */
export type Kept = () => boolean | string;
