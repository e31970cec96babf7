// What the tools download when one of them is first called.
export { readPage } from './read/read-page.ts';
export { SiteSearch } from './search/site-search.ts';
