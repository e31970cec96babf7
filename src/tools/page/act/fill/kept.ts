/** What writing a field gives back: whether the page kept the value. Asked once the page has settled. */
export type Kept = () => boolean;
