// Which character to look at next, as identify/advice.py works it out.

/** @param {number} x */
const xLogX = (x) => (x > 0 ? x * Math.log2(x) : 0);

/** The bits that an answer is expected to give. @param {Table} table @param {Float64Array} probabilities */
function expectedGain({ width, which, base, starts, states, chances }, probabilities) {
  const weights = new Float64Array(base.length), answers = new Float64Array(width);
  for (let taxon = 0; taxon < which.length; taxon++) weights[which[taxon]] += probabilities[taxon];
  weights[INAPPLICABLE_ROW] = 0;
  let common = 0, gain = 0;
  for (let row = 0; row < weights.length; row++) {
    const weight = weights[row];
    if (!weight) continue;
    common += weight * base[row];
    gain += weight * (width - starts[row + 1] + starts[row]) * xLogX(base[row]);
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      answers[states[entry]] += weight * (chances[entry] - base[row]);
      gain += weight * xLogX(chances[entry]);
    }
  }
  const shares = answers.map((share) => share + common);
  return gain + xLogX(sum(shares)) - sum(shares.map(xLogX));
}

/** Best first. @param {Model} model @param {Pick<Ranking, "seen" | "logs">} ranking @returns {Advice[]} */
function advise(model, { seen: answers, logs }, leastGain = model.leastGain) {
  const done = ruledOut(model, answers);
  for (const answer of answers) done.add(answer.character);
  // Denormal numbers would slow the sums.
  const probabilities = logs.map((log) => (log > -35 ? Math.exp(log) : 0));
  const advice = model.columns.flatMap((column, character) => {
    if (!column?.advice || done.has(character)) return [];
    const bits = expectedGain(column.advice.bins ?? column.table, probabilities);
    return bits > leastGain ? [{ character, bits, worth: bits * column.advice.weight }] : [];
  });
  // Rounded, so that characters of equal worth keep the author's order.
  return advice.sort((a, b) => Math.round(b.worth * 1e9) - Math.round(a.worth * 1e9));
}
