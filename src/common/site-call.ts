/** Whether a call is to one of the tools whose `data` is `Findings`. */
export const isSiteCall = ({ name }: { name: string }): boolean => /^site_(search|read)$/.test(name);
