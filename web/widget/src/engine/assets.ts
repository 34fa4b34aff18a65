// The files that belong with this script: its styles, its font, its frame and its lazy parts.

// From scripts/browser.js. Addresses are from the site's root.
declare const BUILD: {
  release: string;
  frameVersion: string;
  assets: Record<"flow" | "highlight" | "lessons" | "plots" | "styles", string>;
  fonts: [address: string, unicodeRange: string][];
};

export const { release, frameVersion, fonts } = BUILD;
export const beside = (address: string) => new URL(address, import.meta.url).href;
export const asset = (name: keyof typeof BUILD.assets) => beside(BUILD.assets[name]);

// Hosts exempt this path from their own policy, so its version is in the query.
export const FRAME = beside(`assets/sandbox.html?${frameVersion}`);
// Only Formulet's own pages load the script under its hashed name.
export const isOwnPage = import.meta.url.endsWith(`.${release}.js`);
