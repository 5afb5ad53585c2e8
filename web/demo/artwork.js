// Abstract pictures for the demo library, each drawn from its title.

const PALETTES = [
  ["#0b1d3a", "#1f5f8b", "#f2a65a", "#fdebd3"],
  ["#2b0f2e", "#8f2d56", "#f26a4f", "#ffd9a0"],
  ["#06282d", "#13715b", "#a7d16b", "#f4f7d9"],
  ["#1a1423", "#53389e", "#e580b7", "#ffe8f3"],
  ["#2a1a0e", "#a1491f", "#eeb444", "#fff3d6"],
  ["#10151c", "#46586b", "#7fd1d8", "#f0fbfc"],
  ["#330b0b", "#b3202c", "#f58f6c", "#ffeee2"],
];

/** Numbers from 0 to 1 that are the same for the same text. */
function randomFrom(text) {
  let state = [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2147483647, 7);
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join("");

const MOTIFS = [
  // Ridges under a sun
  (random, [dark, , bright], width, height) =>
    `<circle cx="${width * (0.3 + random() * 0.45)}" cy="${height * 0.32}" r="${Math.min(width, height) * 0.2}" fill="${bright}"/>${times(
      4,
      (ridge) =>
        `<path d="M0 ${height}${times(7, (peak) => `L${(width * peak) / 6} ${height * (0.38 + ridge * 0.1 + random() * 0.13)}`)}V${height}z" fill="${dark}" opacity="0.5"/>`,
    )}`,
  // Rings
  (random, [, , bright, pale], width, height) => {
    const centre = `cx="${width * (0.3 + random() * 0.4)}" cy="${height * 0.36}"`;
    return `${times(7, (ring) => `<circle ${centre} r="${height * 0.075 * (ring + 1)}" fill="${bright}" opacity="0.14"/>`)}<circle ${centre} r="${height * 0.05}" fill="${pale}"/>`;
  },
  // A skyline under the moon
  (random, [dark, , , pale], width, height) =>
    `<circle cx="${width * 0.7}" cy="${height * 0.2}" r="${height * 0.08}" fill="${pale}"/>${times(24, (tower) => `<rect x="${(width * (tower % 12)) / 12}" y="${height * (0.3 + random() * 0.35)}" width="${width / 11}" height="${height}" fill="${dark}" opacity="0.65"/>`)}`,
  // Waves
  (random, [dark, , bright], width, height) =>
    times(8, (wave) => {
      const [level, swell] = [height * (0.12 + wave * 0.085), height * (0.05 + random() * 0.12)];
      return `<path d="M0 ${level}Q${width / 4} ${level - swell} ${width / 2} ${level}T${width} ${level}V${height}H0z" fill="${wave < 3 ? bright : dark}" opacity="0.34"/>`;
    }),
];

/** SVG text. With `lettered`, the title is set at its foot. */
export function artwork(title, width, height, lettered) {
  const random = randomFrom(title);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const [palette, motif, font] = [pick(PALETTES), pick(MOTIFS), pick(["sans-serif", "serif"])];
  const lines = lettered ? title.toUpperCase().match(/\S.{0,10}(?=\s|$)|\S+/g) : [];
  const size = width * 0.095;
  const line = (index) =>
    `<text x="50%" y="${height - size * (1.25 * (lines.length - index) - 0.1)}" text-anchor="middle" font-family="${font}" font-weight="bold" font-size="${size}" letter-spacing="${size / 14}" fill="${palette[3]}">${lines[index]}</text>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <linearGradient id="sky" x2="0" y2="1"><stop stop-color="${palette[1]}"/><stop offset="1" stop-color="${palette[0]}"/></linearGradient>
    <rect width="100%" height="100%" fill="url(#sky)"/>${motif(random, palette, width, height)}${times(lines.length, line)}</svg>`;
}
