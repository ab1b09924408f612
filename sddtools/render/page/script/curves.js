// Evaluating measurements against the bells of identify/curves.py and identify/joint.py.

/** @typedef {{column: Column, curves: Curves, character: number, value: number, error: number, givenError: number}} Reading */

/** A measurement with its curves and the error in force.
 * @param {Model} model @param {Answer} answer @returns {Reading | null} */
function readingOf(model, { character, measured }) {
  const column = model.columns[character], curves = column.curves;
  if (!measured || !curves) return null;
  const error = measured.error || curves.error + Math.abs(measured.value) * curves.relativeError;
  return { column, curves, character, value: measured.value, error, givenError: measured.error };
}

/** The height of one curve, a sum of t with 4 degrees of freedom, and the SDs to its nearest bell.
 * @param {Curves} curves @param {number} place in `scored` @param {number} value @param {number} error */
function curveAt(curves, place, value, error) {
  let density = 0, distance = Infinity;
  for (let bell = curves.starts[place]; bell < curves.starts[place + 1]; bell++) {
    const spread = Math.sqrt(curves.scale[bell] ** 2 + error ** 2 / 3);
    const z = Math.abs(value - curves.location[bell]) / spread;
    density += (0.375 * curves.weight[bell]) / spread / (1 + (z * z) / 4) ** 2.5;
    distance = Math.min(distance, z);
  }
  return { density, distance };
}

/** Every scored taxon's curve, and their mean height. @param {Reading} reading */
function curvesAt({ curves, value, error }) {
  const points = Array.from(curves.scored, (_, place) => curveAt(curves, place, value, error));
  return { points, mean: sum(points.map((point) => point.density)) / points.length };
}

/** By taxon. @param {Model} model @param {Reading} reading */
function measurementLogs(model, reading) {
  const { floor, scored } = reading.curves, { which } = reading.column.table;
  /** @param {number} lacks @param {number} other */
  const filled = (lacks, other) =>
    model.logPrior.map((_, taxon) => (which[taxon] === INAPPLICABLE_ROW ? lacks : other));
  if (!scored.length) return filled(Math.log(floor), 0);
  const { points, mean } = curvesAt(reading);
  const overall = mean + model.leastDensity, odds = floor / (1 - floor), slip = Math.log(odds);
  const logs = points.map((point) => Math.log(point.density + overall * odds));
  let weakest = Math.log(overall);
  points.forEach((point, place) => {
    if (point.distance <= model.matchingSds) weakest = Math.min(weakest, logs[place]);
  });
  const noData = weakest + Math.log(model.unscoredDiscount);
  const result = filled(Math.min(Math.log(overall) + slip, noData + slip / 2), noData);
  scored.forEach((taxon, place) => (result[taxon] = logs[place]));
  return result;
}

/** Having a part that the taxon lacks, or none of what it has, is no matter of degree.
 * @param {Reading} reading @param {number} taxon */
function lacksOrHasWrongly({ column, curves, value }, taxon) {
  const row = column.table.which[taxon];
  if (placeIn(curves, taxon) < 0) return row === INAPPLICABLE_ROW;
  return curves.isCount && value === 0 && curves.allowed[row].every(([low]) => low > 0);
}

/** @type {Map<Curves, Map<number, number>>} */
const scoredPlaces = new Map();

/** In `scored`, or -1. @param {Curves} curves @param {number} taxon */
function placeIn(curves, taxon) {
  const places = remembered(scoredPlaces, curves, () => new Map(Array.from(curves.scored, (one, place) => [one, place])));
  return places.get(taxon) ?? -1;
}

/** @param {Model} model @param {Reading} reading @param {number} taxon @returns {Verdict} */
function measurementVerdict(model, reading, taxon) {
  const { column, curves, value, error, givenError } = reading, place = placeIn(curves, taxon);
  if (lacksOrHasWrongly(reading, taxon)) return "conflicts";
  if (place < 0) return "no data";
  const allowed = curves.allowed[column.table.which[taxon]];
  if (allowed.some(([low, high]) => low - givenError <= value && value <= high + givenError)) return "fits";
  return curveAt(curves, place, value, error).distance <= model.conflictingSds ? "close" : "conflicts";
}

/** By taxon, for correlated measurements, of which any one may be a blunder.
 * @param {Model} model @param {Joint} joint @param {Reading[]} readings */
function jointLogs(model, joint, readings) {
  const size = readings.length, all = joint.characters.length, df = joint.degrees;
  const places = readings.map((reading) => joint.characters.indexOf(reading.character));
  const blunders = readings.map((reading) =>
    Math.log((curvesAt(reading).mean * reading.curves.floor) / size + model.leastDensity));
  /** @param {number} distance @param {number} n */
  const logT = (distance, n) =>
    joint.logHeights[n] - ((df + n) / 2) * Math.log1p(Math.max(distance, 0) / df);
  return model.logPrior.map((_, taxon) => {
    const matrix = scatterOf(joint, readings, taxon);
    const halfLogDet = invert(matrix) / 2;
    const away = places.map((a, i) => readings[i].value - joint.means[taxon * all + a]);
    const dot = (/** @type {number[]} */ a, /** @type {number[]} */ b) => sum(a.map((x, i) => x * b[i]));
    const squared = (/** @type {number[]} */ vector) => dot(vector, matrix.map((row) => dot(row, vector)));
    const without = matrix.map((row, i) => {
      const rest = away.map((x, j) => (j === i ? 0 : x)); // a wild value would swamp the others' digits
      return logT(squared(rest) - dot(row, rest) ** 2 / row[i], size - 1) - Math.log(row[i]) / 2 + blunders[i];
    });
    const lacked = readings.filter(({ column }) => column.table.which[taxon] === INAPPLICABLE_ROW);
    const penalty = sum(lacked.map(({ curves }) => Math.log(curves.floor)));
    return logSum([logT(squared(away), size), ...without]) - halfLogDet + penalty;
  });
}

/** A taxon's covariances, with the errors of measurement.
 * @param {Joint} joint @param {Reading[]} readings @param {number} taxon */
function scatterOf({ characters, covariances }, readings, taxon) {
  const all = characters.length, places = readings.map((reading) => characters.indexOf(reading.character));
  return places.map((a, i) => places.map((b) =>
    covariances[(taxon * all + a) * all + b] + (a === b ? readings[i].error ** 2 / 3 : 0)));
}

/** Inverts a covariance matrix in place, and returns the log of its determinant.
 * @param {number[][]} matrix */
function invert(matrix) {
  let logDet = 0;
  matrix.forEach((pivotRow, k) => {
    const pivot = pivotRow[k];
    logDet += Math.log(pivot);
    pivotRow[k] = 1;
    for (let j = 0; j < pivotRow.length; j++) pivotRow[j] /= pivot;
    for (const row of matrix) {
      if (row === pivotRow) continue;
      const factor = row[k];
      row[k] = 0;
      for (let j = 0; j < row.length; j++) row[j] -= factor * pivotRow[j];
    }
  });
  return logDet;
}

/** @param {Iterable<number>} numbers */
function sum(numbers) {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

/** @param {number[] | Float64Array} logs */
function logSum(logs) {
  let peak = -Infinity, total = 0;
  for (const log of logs) peak = Math.max(peak, log);
  for (const log of logs) total += Math.exp(log - peak);
  return peak + Math.log(total);
}
