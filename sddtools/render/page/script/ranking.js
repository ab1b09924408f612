// Adding up and ranking, as identify/identifier.py does.

/** @type {WeakMap<Answer, Float64Array>} */
const evaluated = new WeakMap();

/** @param {Model} model @param {Answer} answer */
function answerLogs(model, answer) {
  const reading = readingOf(model, answer);
  const logs = evaluated.get(answer) ?? (reading ? measurementLogs(model, reading) : stateLogs(model, answer));
  evaluated.set(answer, logs);
  return logs;
}

/** @param {Float64Array} into @param {Float64Array} logs */
function addTo(into, logs) {
  for (let taxon = 0; taxon < into.length; taxon++) into[taxon] += logs[taxon];
  return into;
}

/** @param {Model} model @param {Answer[]} answers */
function logPosteriors(model, answers) {
  const states = answers.filter((answer) => !answer.measured).map((a) => answerLogs(model, a));
  const measured = answers.filter((answer) => answer.measured);
  const total = addTo(states.reduce(addTo, model.logPrior.slice()), measuredLogs(model, measured));
  const whole = logSum(total);
  return total.map((log) => log - whole);
}

/** In decibels. A leader's odds are taken against the rest, as 1 - p would round to zero.
 * @param {Model} model @param {Float64Array} logs @param {number} taxon */
function evidenceFor(model, logs, taxon) {
  const p = Math.exp(logs[taxon]);
  const against = p > 0.5 ? logSum(logs.filter((_, other) => other !== taxon)) : Math.log1p(-p);
  return model.decibels * (logs[taxon] - against);
}

/** @param {Model} model @param {Answer} answer @param {number} taxon */
function verdictOn(model, answer, taxon) {
  const reading = readingOf(model, answer);
  return reading ? measurementVerdict(model, reading, taxon) : stateVerdict(model, answer, taxon);
}

/** @param {Model} model @param {Answer[]} answers @returns {Ranking} */
function rank(model, answers) {
  const seen = withRatios(model, answers), logs = logPosteriors(model, seen);
  const evidence = logs.map((_, taxon) => evidenceFor(model, logs, taxon));
  const order = [...logs.keys()].sort((a, b) => logs[b] - logs[a]);
  const level = [...logs.keys()].filter((taxon) => logs[taxon] > logs[order[0]] - model.tie);
  return {
    answers, seen, logs, evidence, order, ...judge(model, seen, order[0]),
    equivocal: evidence[order[0]] < model.equivocalDb,
    tied: seen.length && level.length > 1 ? level : [],
  };
}

/** What each answer adds to a taxon's evidence, the most favourable first.
 * @param {Model} model @param {Ranking} ranking @param {number} taxon */
function explain(model, { seen: answers, evidence }, taxon) {
  const reasons = answers.map((answer) => {
    const without = logPosteriors(model, answers.filter((other) => other !== answer));
    const decibels = evidence[taxon] - evidenceFor(model, without, taxon);
    return { answer, decibels, verdict: verdictOn(model, answer, taxon) };
  });
  return reasons.sort((a, b) => b.decibels - a.decibels);
}
