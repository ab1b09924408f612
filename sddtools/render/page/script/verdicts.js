// Judging a ranking as identify/verdicts.py does, and filling in the sentences of identify/wording.py.

/** @typedef {(Node | string)[]} Words */

const MOST_LISTED = 5, LONGEST_NAME = 80;

/** The chance of so large a squared distance: the tail of F.
 * @param {Model} model @param {{squared: number, count: number}} departure */
function typicalityOf({ typical: { degrees } }, { squared, count }) {
  const near = degrees / (degrees + squared);
  let term = 1, total = 1;
  for (let step = 1; step < degrees / 2; step++) total += term *= (near * (count / 2 + step - 1)) / step;
  return Math.max(1 - (1 - near) ** (count / 2) * total, 0);
}

/** @param {Model} model @param {Answer[]} seen @param {number} best */
function judge(model, seen, best) {
  const measured = seen.filter((answer) => answer.measured), taxa = [...model.logPrior.keys()];
  const saying = (/** @type {Verdict} */ word) =>
    seen.filter((answer) => verdictOn(model, answer, best) === word).map((answer) => answer.character);
  const far = measured.length ? taxa.map((taxon) => departure(model, measured, taxon)) : [];
  const typical = far.map((one) => typicalityOf(model, one));
  const slips = (/** @type {number} */ taxon) => seen.filter((answer) => {
    const reading = readingOf(model, answer);
    return reading ? lacksOrHasWrongly(reading, taxon) : stateVerdict(model, answer, taxon) === "conflicts";
  }).length;
  const measuresAlike = (/** @type {number} */ taxon) =>
    !far[taxon]?.count || typical[taxon] >= model.typical.least ||
    (!far[taxon].isJoint && measured.every((answer) => ["fits", "no data"].includes(verdictOn(model, answer, taxon))));
  const fits = (/** @type {number} */ taxon) =>
    !slips(taxon) && measuresAlike(taxon) && seen.some((answer) => verdictOn(model, answer, taxon) !== "no data");

  const isUnlike = !measuresAlike(best), compared = seen.length - saying("no data").length;
  const fitsNothing = (isUnlike || slips(best) >= model.tooManyConflicts[compared]) && !taxa.some(fits);
  let doubtful = saying("conflicts");
  if (fitsNothing && isUnlike) {
    const { each } = far[best], least = Math.min(model.typical.telling, Math.max(...each.values()) / 2);
    const named = new Set([...doubtful, ...[...each].flatMap(([character, own]) => (own >= least ? [character] : []))]);
    doubtful = seen.map((answer) => answer.character).filter((character) => named.has(character));
  }
  const nearest = taxa.filter((taxon) => far[taxon]?.count).sort((a, b) => typical[b] - typical[a])
    .find((taxon) => taxon === best || !slips(taxon));
  return { fitsNothing, doubtful, outside: saying("close"), typicality: nearest === undefined ? null : typical[nearest] };
}

/** The word beside a taxon. None is well supported while the specimen fits none.
 * @param {Model} model @param {Ranking} ranking @param {number} taxon */
function strength(model, { evidence, fitsNothing, order, tied }, taxon) {
  if (fitsNothing) return say(`evidence_${taxon === order[0] ? "nearest" : model.against}`);
  if (tied.includes(taxon)) return say("evidence_tied");
  return say(`evidence_${model.strengths.find(([least]) => evidence[taxon] >= least)?.[1] ?? model.against}`);
}

/** Whether some two of these taxa share no answer, as matrix/separation.py asks.
 * @param {Model} model @param {Column} column @param {number[]} taxa */
function separates(model, { table, curves, unanswered, lacks }, taxa) {
  const kinds = new Map(taxa.filter((taxon) => !unanswered[taxon]).map((taxon) => [table.which[taxon] * 2 + lacks[taxon], taxon]));
  const answers = [...kinds.values()].map((taxon) => {
    const row = table.which[taxon], entries = [...table.states.subarray(table.starts[row], table.starts[row + 1])];
    const states = entries.filter((_, i) => table.flags[table.starts[row] + i] & model.listedFlag);
    const ranges = curves ? curves.allowed[row] : states.map((state) => [state, state]);
    return { lacks: lacks[taxon], ranges: row === INAPPLICABLE_ROW ? [] : ranges };
  });
  return answers.some((a, i) => answers.slice(0, i).some((b) =>
    !(a.lacks && b.lacks) && !a.ranges.some(([low, high]) => b.ranges.some(([from, to]) => low <= to && from <= high))));
}

/** The best character left that parts some of the tied taxa outright, or -1. @param {Model} model @param {Ranking} ranking */
function separatorOf(model, { seen, logs, tied }) {
  const level = logs.map(() => -Infinity), found = [];
  for (const taxon of tied) level[taxon] = -Math.log(tied.length);
  for (const advice of advise(model, { seen, logs: level }, -1)) {
    if (found.length && advice.worth < found[0].worth - model.equalWorth) break;
    if (separates(model, model.columns[advice.character], tied)) found.push(advice);
  }
  return found.length ? Math.min(...found.map(({ character }) => character)) : -1;
}

/** @param {string} name */
const quoted = (name) => `"${name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 3)}...` : name}"`;

/** Names in a sentence, cut short. @param {Words} names @returns {Words} */
function listing(names) {
  const shown = names.length > MOST_LISTED ? [...names.slice(0, MOST_LISTED), say("more", { count: String(names.length - MOST_LISTED) })] : names;
  return shown.flatMap((name, i) => (i ? [i < shown.length - 1 ? ", " : ` ${say("and")} `, name] : [name]));
}

/** @param {string} sentence @param {Record<string, Words>} slots @returns {Words} */
const filledIn = (sentence, slots) => sentence.split(/\{(\w+)\}/).flatMap((part, i) => (i % 2 ? slots[part] : [part]));

/** A cell with no value is put in the page's language. @param {string} words */
const cellWords = (words) => (["unknown", "inapplicable"].includes(words) ? say(words) : words);

/** The verdict. It says what would part a tie only once it has the pack of `values`.
 * @param {Content} content @param {Ranking} ranking @param {string[][]} [values] */
function verdictParts({ model, characters, taxa }, ranking, values) {
  const { fitsNothing, tied, doubtful, outside, order: [best] } = ranking;
  const name = (/** @type {number} */ taxon) => marked("span", taxa[taxon].nameHtml);
  const named = (/** @type {number[]} */ some) => listing(some.map((index) =>
    make("a", { href: "#", "data-character": String(index) }, quoted(characters[index].name) + characters[index].tag)));
  /** @type {Record<string, Words>} */
  const slots = {
    taxon: [make("b", {}, name(best))],
    strength: [strength(model, ranking, best)],
    doubtful: named(doubtful),
    outside: named(outside),
    tied: listing(tied.map(name)),
  };
  const parts = [fitsNothing ? "fitsNothing" : tied.length ? "tied" : ranking.equivocal ? "equivocal" : "supported"];
  if (parts[0] === "tied" && values) {
    const character = separatorOf(model, ranking);
    parts.push(character < 0 ? "inseparable" : "separator");
    /** @type {Map<string, Words>} */
    const groups = new Map();
    for (const taxon of character < 0 ? [] : tied) {
      remembered(groups, values[character][model.columns[character].table.which[taxon]], () => []).push(name(taxon));
    }
    const each = [...groups].map(([value, names]) => filledIn(WORDS.value, { value: [cellWords(value)], taxa: listing(names) }));
    const shown = each.length > model.mostValues ? [...each.slice(0, model.mostValues), [say("others")]] : each;
    slots.character = named(character < 0 ? [] : [character]);
    slots.values = shown.flatMap((words, i) => (i ? ["; ", ...words] : words));
  }
  if (!fitsNothing && !tied.length && outside.length) parts.push("outside");
  if (!fitsNothing && doubtful.length) parts.push("doubtful");
  return filledIn(parts.map((part) => WORDS[part]).join(""), slots);
}
