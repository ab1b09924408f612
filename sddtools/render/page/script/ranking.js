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

/** @param {Model} model @param {Answer[]} answers */
function logPosteriors(model, answers) {
  /** @param {Float64Array} into @param {Float64Array} logs */
  const add = (into, logs) => {
    for (let taxon = 0; taxon < into.length; taxon++) into[taxon] += logs[taxon];
    return into;
  };
  const states = answers.filter((answer) => !answer.measured).map((a) => answerLogs(model, a));
  const measured = answers.filter((answer) => answer.measured);
  const together = measured.filter((answer) => model.joint?.characters.includes(answer.character));
  const sources = measured
    .filter((answer) => together.length < 2 || !together.includes(answer))
    .map((answer) => answerLogs(model, answer));
  if (model.joint && together.length > 1) {
    sources.unshift(jointLogs(model, model.joint, together.flatMap((a) => readingOf(model, a) ?? [])));
  }
  const tempering = 1 + model.tempering * Math.max(sources.length - 1, 0);
  const tempered = sources.reduce(add, new Float64Array(model.logPrior.length)).map((x) => x / tempering);
  const total = add(states.reduce(add, model.logPrior.slice()), tempered);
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
  const logs = logPosteriors(model, answers);
  const evidence = logs.map((_, taxon) => evidenceFor(model, logs, taxon));
  const order = [...logs.keys()].sort((a, b) => logs[b] - logs[a]);
  const verdicts = answers.map((answer) => verdictOn(model, answer, order[0]));
  const doubtful = answers.filter((_, i) => verdicts[i] === "conflicts").map((a) => a.character);
  const compared = verdicts.filter((verdict) => verdict !== "no data").length;
  /** @param {number} taxon */
  const fits = (taxon) =>
    answers.every((answer) => verdictOn(model, answer, taxon) !== "conflicts") &&
    answers.some((answer) => verdictOn(model, answer, taxon) === "fits");
  return {
    answers, logs, evidence, order, doubtful,
    equivocal: evidence[order[0]] < model.equivocalDb,
    fitsNothing: doubtful.length >= model.tooManyConflicts[compared] && !order.some(fits),
  };
}

/** What each answer adds to a taxon's evidence, the most favourable first.
 * @param {Model} model @param {Ranking} ranking @param {number} taxon */
function explain(model, { answers, evidence }, taxon) {
  const reasons = answers.map((answer) => {
    const without = logPosteriors(model, answers.filter((other) => other !== answer));
    const decibels = evidence[taxon] - evidenceFor(model, without, taxon);
    return { answer, decibels, verdict: verdictOn(model, answer, taxon) };
  });
  return reasons.sort((a, b) => b.decibels - a.decibels);
}

/** @param {Model} model @param {number} decibels */
function strength(model, decibels) {
  return model.strengths.find(([least]) => decibels >= least)?.[1] ?? model.against;
}
