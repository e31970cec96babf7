/** For a failure that is reported elsewhere, or that changes nothing. */
export function ignore(): undefined {}
