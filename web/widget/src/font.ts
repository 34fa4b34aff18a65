// The maths font goes in the document, since one declared inside a shadow root is ignored.
import { beside, fonts, isOwnPage } from "./engine/assets";

// Those of Formulet's own pages that have maths outside any widget declare it themselves.
let hasFont = isOwnPage && document.querySelector("link[href*='assets/math.']") !== null;

// A browser fetches a part when it is needed, and never tries again one that failed to load.
function addPart(address: string, unicodeRange: string, retryMilliseconds = 2000) {
  const source = `url("${beside(address)}")`;
  const part = new FontFace("Formulet Math", source, { display: "swap", unicodeRange });
  document.fonts.add(part);
  part.loaded.catch(() => {
    document.fonts.delete(part);
    setTimeout(addPart, retryMilliseconds, address, unicodeRange, retryMilliseconds * 2);
  });
}

export function needFont() {
  if (!hasFont) for (const [address, unicodeRange] of fonts) addPart(address, unicodeRange);
  hasFont = true;
}
