// The leading taxa's curves for a measurement, with the specimen marked.

/** Okabe and Ito's colours, each with its own dashes. */
const STROKES = [["var(--blue)", "none"], ["#d55e00", "7 3"], ["#009e73", "2 2.5"], ["#cc79a7", "9 3 2 3"]];
const PLOT = { width: 400, left: 14, right: 386, top: 20, bottom: 122, height: 156, steps: 160 };

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function draw(tag, attributes, ...children) {
  const texts = Object.fromEntries(Object.entries(attributes).map(([name, value]) => [name, String(value)]));
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), texts, children);
}

/** @param {Content} content @param {Answer} answer @param {number[]} order taxa, best first
 * @param {number} [opened] a taxon to draw whatever its rank */
function plotOf({ model, characters, taxa }, answer, order, opened = -1) {
  const reading = readingOf(model, answer);
  if (!reading) return "";
  const { curves, value, error } = reading, character = characters[answer.character];
  const placeOf = new Map(Array.from(curves.scored, (taxon, place) => [taxon, place]));
  const places = order.flatMap((taxon) => placeOf.get(taxon) ?? []).slice(0, STROKES.length);
  if (!places.length) return "";
  const own = placeOf.get(opened);
  if (own !== undefined && !places.includes(own)) places[places.length - 1] = own;

  const centres = [], ends = [value - error, value + error];
  for (const place of places) {
    for (let bell = curves.starts[place]; bell < curves.starts[place + 1]; bell++) {
      const centre = curves.location[bell], reach = 3 * Math.hypot(curves.scale[bell], error / Math.sqrt(3));
      centres.push(centre);
      ends.push(centre - reach, centre + reach);
    }
  }
  const margin = (Math.max(...ends) - Math.min(...ends)) / 30, high = Math.max(...ends) + margin;
  const low = Math.max(Math.min(...ends) - margin, Math.min(value, ...centres) < 0 ? -Infinity : 0);
  const x = (/** @type {number} */ at) => PLOT.left + (Math.max(at - low, 0) / (high - low)) * (PLOT.right - PLOT.left);
  const even = Array.from({ length: PLOT.steps + 1 }, (_, i) => low + ((high - low) * i) / PLOT.steps);
  const grid = [...even, ...centres].sort((a, b) => a - b);
  const heights = places.map((place) => grid.map((at) => curveAt(curves, place, at, error).density));
  const scale = (PLOT.bottom - PLOT.top - 4) / Math.max(...heights.flat());
  const pen = (/** @type {number} */ i) =>
    ({ fill: "none", stroke: STROKES[i][0], "stroke-dasharray": STROKES[i][1], "stroke-width": 2 });
  /** @param {number} at @param {number} y @param {string} words */
  const label = (at, y, words, anchor = "middle") => draw("text", { x: at, y, "text-anchor": anchor, fill: "currentColor" }, words);

  const title = nameOf(character) + (character.unit ? ` (${character.unit})` : "");
  const anchor = x(value) < 60 ? "start" : x(value) > PLOT.width - 60 ? "end" : "middle";
  const svg = draw("svg",
    { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": say("curves", { title, value: figure(value) }) },
    draw("rect", { x: x(value - error), y: PLOT.top, width: x(value + error) - x(value - error), height: PLOT.bottom - PLOT.top, fill: "currentColor", opacity: 0.12 }),
    ...heights.map((curve, i) => draw("polyline",
      { ...pen(i), points: curve.map((y, j) => `${x(grid[j]).toFixed(1)},${(PLOT.bottom - y * scale).toFixed(1)}`).join(" ") })).reverse(),
    draw("path", { d: `M${PLOT.left} ${PLOT.bottom}H${PLOT.right}${ticks(low, high).map((at) => `M${x(at)} ${PLOT.bottom}v4`).join("")}`, stroke: "currentColor" }),
    ...ticks(low, high).map((at) => label(x(at), PLOT.bottom + 16, figure(at, 10))),
    draw("path", { d: `M${x(value)} ${PLOT.top - 4}V${PLOT.bottom}`, stroke: "currentColor", "stroke-width": 1.5 }),
    label(x(value), PLOT.top - 8, `${say("specimen")}: ${figure(value)}`, anchor),
    label(PLOT.width / 2, PLOT.height - 3, title.length > 66 ? `${title.slice(0, 64)}…` : title));
  const legend = places.map((place, i) => make("span", {},
    draw("svg", { viewBox: "0 0 28 9", "aria-hidden": "true" }, draw("path", { ...pen(i), d: "M0 4H28" })),
    marked("span", taxa[curves.scored[place]].nameHtml)));
  return make("figure", {}, svg, make("figcaption", { class: "legend" }, ...legend));
}

/** Round numbers along an axis. @param {number} low @param {number} high */
function ticks(low, high) {
  const rough = (high - low) / 7, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}
