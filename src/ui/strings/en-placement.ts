/** The strings of a panel that has made room for the page. */
export const placementEnglish = {
  unfold: 'Show the whole chat',
};
