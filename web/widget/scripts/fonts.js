// Cuts the maths font into parts. By `unicode-range`, a browser fetches only those that a page uses.
import subsetFont from "subset-font";

const span = (first, last) =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, at) => first + at));

// A browser stretches a sign only if it is in the first part, which holds the space. These are all
// that the font can stretch and Temml has a command for.
const STRETCHY = [
  "‖‾←↑→↓↔↕↤↦↩↪↼↽⇀⇁⇐⇑⇒⇓⇔⇕⇚⇛∏∐∑√∣∥⋀⋁⋂⋃⌈⌉⌊⌋⎰⎱⎴⎵⏜⏝⏞⏟⏠⏡⟦⟧⟨⟩⟪⟫⦃⦄",
  "\u0302\u0303\u0305\u030c\u0330\u0332\u20d0\u20d1\u20d6\u20d7\u20e1\u20ec\u20ed\u20ee\u20ef",
  span(0x222b, 0x2233),
  span(0x2a00, 0x2a1c),
];
const COMMON = [
  span(0x20, 0x7e),
  `${span(0x391, 0x3a9)}${span(0x3b1, 0x3c9)}ϑϕϖϱϵ`,
  // Spaces and invisible operators.
  `${span(0x2000, 0x200b)}${span(0x205f, 0x2064)}`,
  // Italic Latin and Greek, which is what a browser draws a lone letter in.
  `${span(0x1d434, 0x1d467)}ℎ${span(0x1d6fc, 0x1d71b)}`,
  "\u00a0¯°±·×ˆˇ˙˜…′″ℓℕℙℚℝℤ𝔼𝒩∀∂∃∅∇∈∉−∗∘∝∞∩∪∼≈≠≡≤≥⊂⊆⊤⋅⋯⟶⁰¹²³⁴⁵⁶⁷⁸⁹⁻",
  ...STRETCHY,
].join("");
// Temml's styles ask for ss01 and ss04. The features left out hold other shapes of each letter.
const FEATURES = ["ccmp", "dtls", "flac", "kern", "mark", "mkmk", "ss01", "ss04"];
// Where each other part starts. Each ends at the next; the last number only ends one.
const STARTS = [
  0xa0, 0x180, 0x370, 0x400, 0x1d00, 0x2000, 0x2100, 0x2190, 0x2200, 0x2280, 0x2300, 0x2400, 0x25a0,
  0x2600, 0x2700, 0x2900, 0x2a00, 0x2b00, 0x1d400, 0x1d49c, 0x1d504, 0x1d538, 0x1d56c, 0x1d5a0,
  0x1d670, 0x1d71c, 0x1d7ce, 0x1ef00,
];

function unicodeRange(characters) {
  const runs = [];
  for (const point of characters.map((each) => each.codePointAt(0)).sort((a, b) => a - b)) {
    if (runs.at(-1)?.[1] === point - 1) runs.at(-1)[1] = point;
    else runs.push([point, point]);
  }
  const written = (run) => [...new Set(run)].map((point) => point.toString(16)).join("-");
  return runs.map((run) => `U+${written(run)}`).join();
}

// Each part's `name`, `range` and `content`.
export async function fontParts(font) {
  const common = new Set(COMMON);
  const parts = { math: [...common] };
  STARTS.slice(0, -1).forEach((start, at) => {
    // Past these ends the font has only its private characters and a few ligatures.
    const end = start === 0x2b00 ? 0x2c00 : STARTS[at + 1];
    parts[`math-${start.toString(16)}`] = [...span(start, end - 1)].filter((c) => !common.has(c));
  });
  const cut = async ([name, characters]) => ({
    name,
    range: unicodeRange(characters),
    content: await subsetFont(font, characters.join(""), {
      targetFormat: "woff2",
      noHinting: true,
      keepFeatures: FEATURES,
    }),
  });
  return Promise.all(Object.entries(parts).map(cut));
}
