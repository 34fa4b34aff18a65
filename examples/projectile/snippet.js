const { speed, angle, height } = input;
const g = 9.80665;

// The cosine as a sine, so that a throw straight up goes exactly nowhere.
const sine = (degrees) => Math.sin((degrees * Math.PI) / 180);
const up = speed * sine(angle);
const forward = speed * sine(90 - angle);

const time = (up + Math.sqrt(up ** 2 + 2 * g * height)) / g;
const moments = Array.from({ length: 41 }, (_, i) => (time * i) / 40);

return {
  time,
  range: forward * time,
  peak: height + up ** 2 / (2 * g),
  x: moments.map((t) => forward * t),
  // Rounding could otherwise land it a hair below the ground.
  y: moments.map((t) => Math.max(height + up * t - (g * t ** 2) / 2, 0)),
};
