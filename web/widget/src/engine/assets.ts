// The files that belong with this script: its styles, its font, its frame and its lazy parts.

// A hash of those files, from build.js, so that a cache cannot pair this script with older ones.
declare const ASSETS_HASH: string;

export const asset = (name: string) =>
  new URL(`assets/${name}?${ASSETS_HASH}`, import.meta.url).href;
