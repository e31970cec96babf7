/** The stored `data` of a call to `site_search` or `site_read`. The sources under a reply are drawn from it. */
export interface Findings {
  passages: Passage[];
  /** Tells the model what to do next. Unlike the passages, it holds no words of the site's. */
  note: string;
}

export interface Passage {
  /** A path on this site, with the heading's fragment if it has one. */
  url: string;
  /** The page's. */
  title: string;
  /** Empty where it would repeat the title. */
  heading: string;
  text: string;
  /** Whether `url` leads to the very start of the text. */
  atHeading: boolean;
}

export const labelOf = ({ title, heading }: Passage): string => (heading ? `${title} › ${heading}` : title);
