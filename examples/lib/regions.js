// The part of a convex polygon where an affine function is not negative.
function clipped(corners, lead) {
  return corners.flatMap((from, i) => {
    const to = corners[(i + 1) % corners.length];
    const [here, there] = [lead(from), lead(to)];
    const kept = here >= 0 ? [from] : [];
    if (here >= 0 === there >= 0) return kept;
    return [...kept, from.map((value, j) => value + ((to[j] - value) * here) / (here - there))];
  });
}

// For each name, the polygon in which its score is highest, anticlockwise and closed.
// The edges are exact if any two scores differ by an affine function.
export function regions(names, scoresAt, [left, right, bottom, top]) {
  const whole = [[left, bottom], [right, bottom], [right, top], [left, top]];
  return names.flatMap((name, k) => {
    const leadOver = (rival) => (point) => scoresAt(point)[k] - scoresAt(point)[rival];
    const corners = names.reduce((polygon, _, rival) => clipped(polygon, leadOver(rival)), whole);
    return corners.length ? [{ name, corners: [...corners, corners[0]] }] : [];
  });
}
