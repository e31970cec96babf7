/** Where `localStorage` holds how many refs have been given to page elements, so that none is given twice. */
export const REF_COUNT_KEY = 'agent-chat:refs';
