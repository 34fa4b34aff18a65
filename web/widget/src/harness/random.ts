// Math.random() as the stream of Python's random.Random(seed).random(): MT19937, seeded by
// an array of 32-bit words, with 53 bits for each number.

const WORDS = 624;
const twister = new Uint32Array(WORDS);
let twisterSeed = 0;
// The next word to draw, or -1 if the state has yet to be filled from the seed.
let twisterAt = -1;

export function reseed(seed: number) {
  twisterSeed = Math.abs(seed);
  twisterAt = -1; // Filling the state takes longer than most runs, so it waits for a first draw.
}

function fillTwister() {
  const high = Math.floor(twisterSeed / 2 ** 32);
  const key = high ? [twisterSeed % 2 ** 32, high] : [twisterSeed];
  const spread = (i: number, factor: number) =>
    Math.imul(twister[i - 1] ^ (twister[i - 1] >>> 30), factor);
  twister[0] = 19650218;
  for (let i = 1; i < WORDS; i++) twister[i] = spread(i, 1812433253) + i;
  let i = 1;
  for (let step = 0; step < 2 * WORDS - 1; step++) {
    const j = step % key.length;
    twister[i] =
      step < WORDS
        ? (twister[i] ^ spread(i, 1664525)) + key[j] + j
        : (twister[i] ^ spread(i, 1566083941)) - i;
    if (++i === WORDS) {
      twister[0] = twister[WORDS - 1];
      i = 1;
    }
  }
  twister[0] = 0x80000000;
  twisterAt = 0;
}

function nextWord() {
  const i = twisterAt;
  twisterAt = (i + 1) % WORDS;
  const joined = (twister[i] & 0x80000000) | (twister[twisterAt] & 0x7fffffff);
  let word = twister[(i + 397) % WORDS] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
  twister[i] = word;
  word ^= word >>> 11;
  word ^= (word << 7) & 0x9d2c5680;
  word ^= (word << 15) & 0xefc60000;
  return word ^ (word >>> 18);
}

export function draw(): number {
  if (twisterAt < 0) fillTwister();
  return ((nextWord() >>> 5) * 2 ** 26 + (nextWord() >>> 6)) / 2 ** 53;
}

export function installRandom() {
  Math.random = draw;
}
