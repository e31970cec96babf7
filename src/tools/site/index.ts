import type { Tool } from '../../agent/tools/tool.ts';
import { labelOf, type Findings } from '../../common/site-findings.ts';
import { asData } from '../page/dom/page-text.ts';
import { say, titled } from '../wording/say.ts';
import type { SiteSearch } from './search/site-search.ts';

const loadExtras = (): Promise<typeof import('./site-extras.ts')> => import('./site-extras.ts');

/** The tools that read the rest of the site, without moving the visitor. */
export function siteTools(indexAddress?: string): Tool[] {
  const shared = { capability: 'site.read', readOnly: true, pinned: true, toModel };
  let site: SiteSearch | undefined;

  const search: Tool<{ query: string }, Findings> = {
    ...shared,
    name: 'site_search',
    description: "Search this site's pages. Call first for any question that its help, docs or policies may answer.",
    inputSchema: {
      type: 'object',
      properties: { query: { type: 'string', maxLength: 500, description: "The question, in the site's language." } },
      required: ['query'],
    },
    intent: ({ query }) => ({ summary: say('searchSiteFor', query) }),
    async execute({ query }, { signal }) {
      const extras = await loadExtras();
      site ??= new extras.SiteSearch(indexAddress);
      return site.search(query, signal);
    },
  };

  const read: Tool<{ url: string; part?: number }, Findings> = {
    ...shared,
    name: 'site_read',
    description: 'Read another page of this site, without opening it.',
    inputSchema: {
      type: 'object',
      properties: {
        url: { type: 'string', description: 'A path from site_search or a link.' },
        part: { type: 'integer', minimum: 0 },
      },
      required: ['url'],
    },
    intent: ({ url }) => ({ summary: say('readAddress', url) }),
    // Models pass 0 to mean the start.
    execute: async ({ url, part }, { signal }) => (await loadExtras()).readPage(url, part || 1, signal),
  };

  return [titled('searchSite', search), titled('readSitePage', read)];
}

/** Each passage under a link that the model can copy as its citation. */
function toModel(findings: Findings): unknown {
  // The site's `afterCall` may have made anything of the result.
  if (!Array.isArray(findings?.passages)) return findings;
  const { passages, note } = findings;
  const blocks = passages.map((passage, index) => {
    const isSamePage = passage.title === passages[index - 1]?.title && passage.heading;
    return `## [${isSamePage ? passage.heading : labelOf(passage)}](${passage.url})\n${passage.text}`.trim();
  });
  return [blocks.length && asData(blocks), note].filter(Boolean).join('\n');
}
