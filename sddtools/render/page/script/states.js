// Looking states up in a character's table, as identify/states.py does.

const UNKNOWN_ROW = 0, INAPPLICABLE_ROW = 1;

/** A row's chance of any of these states, and their flags together.
 * @param {Table} table @param {number} row @param {number[]} states */
function lookUp(table, row, states) {
  const entries = table.states.subarray(table.starts[row], table.starts[row + 1]);
  let chance = 0, flags = 0;
  for (const state of states) {
    const found = entries.indexOf(state), entry = table.starts[row] + found;
    chance += found < 0 ? table.base[row] : table.chances[entry];
    flags |= found < 0 ? 0 : table.flags[entry];
  }
  return { chance, flags };
}

/** By taxon. @param {Model} model @param {Answer} answer */
function stateLogs(model, answer) {
  const { table, unscored, partly, lacking } = model.columns[answer.character];
  const byRow = new Float64Array(table.base.length);
  if (answer.states.length) {
    const noData = lookUp(table, UNKNOWN_ROW, answer.states).chance;
    let weakest = 1;
    for (let row = 0; row < byRow.length; row++) {
      const { chance, flags } = lookUp(table, row, answer.states);
      byRow[row] = flags & model.matchFlag ? Math.max(chance, noData) : chance;
      if (flags & model.matchFlag) weakest = Math.min(weakest, byRow[row]);
    }
    const discount = model.unscoredDiscount * Math.min(1, weakest / noData);
    unscored.forEach((is, row) => (byRow[row] *= is ? discount : 1));
  }
  return model.logPrior.map((_, taxon) => {
    const row = table.which[taxon];
    if (!answer.lacking) return Math.log(byRow[row]);
    if (row === INAPPLICABLE_ROW) return Math.log(byRow[row] + lacking.inapplicable);
    if (partly[taxon]) return Math.log(byRow[row] + lacking.partly);
    return Math.log(byRow[row] + (row === UNKNOWN_ROW ? lacking.unknown : lacking.scored));
  });
}

/** @param {Model} model @param {Answer} answer @param {number} taxon @returns {Verdict} */
function stateVerdict(model, answer, taxon) {
  const { table, unscored, partly } = model.columns[answer.character];
  const row = table.which[taxon];
  if (answer.lacking && (row === INAPPLICABLE_ROW || partly[taxon])) return "fits";
  if (unscored[row]) return "no data";
  return lookUp(table, row, answer.states).flags & model.listedFlag ? "fits" : "conflicts";
}

/** The characters that the answers make inapplicable. @param {Model} model @param {Answer[]} answers */
function ruledOut(model, answers) {
  const given = new Map(answers.map((answer) => [answer.character, answer]));
  /** @type {Set<number>} */
  const off = new Set();
  for (const { controllers, dependents } of model.gates) {
    const shut = controllers.every(([controller, offStates]) => {
      const answer = given.get(controller);
      return off.has(controller) || answer?.states.every((state) => offStates.includes(state));
    });
    if (shut) for (const dependent of dependents) off.add(dependent);
  }
  return off;
}
