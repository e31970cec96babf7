import { openSite, page } from '../visitor.ts';

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const ASKING = 'allow="page.read" ask="page.act page.navigate"';
export const ALLOWED = 'allow="page.read page.act page.navigate"';

export const call = (name, args) => ({ calls: [{ name, args }] });
export const click = (ref) => call('page_click', { ref });
export const fill = (values) =>
  call('page_fill', { fields: Object.entries(values).map(([ref, value]) => ({ ref, value })) });
export const withChat = (body, attributes = ASKING) =>
  page(`<meta charset="utf-8">${body}<agent-chat endpoint="/api" ${attributes}></agent-chat>`);

/** `visit` takes a page's body, and gives a visitor who has opened the chat on it. */
export async function openPages(pages = {}) {
  const { site, visit } = await openSite(pages);
  const told = () => JSON.stringify(site.model.requests.at(-1).messages);
  return {
    site,
    told,
    /** Clicks the last control of that name, by the ref that the model was shown. */
    clickLast: (name) => () => click([...told().matchAll(new RegExp(`${name}[^[]{0,3}\\[(e\\d+)]`, 'g'))].at(-1)[1]),
    async visit(test, body, { attributes, closed, ...options } = {}) {
      pages['/start'] = withChat(body, attributes);
      const visitor = await visit(test, '/start', options);
      if (!closed) await visitor.part('launcher').click();
      const card = (text) => visitor.part('approval').getByText(text).first().waitFor();
      const box = (selector) => visitor.tab.locator(selector).boundingBox();
      return { ...visitor, card, box };
    },
  };
}
