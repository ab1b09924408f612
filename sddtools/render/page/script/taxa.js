// The ranked taxa, the verdict, and what each taxon opens to.

const TAXA_AT_ONCE = 20;

/** Never rounded to certainty either way. @param {number} log */
function probabilityWords(log) {
  const p = Math.exp(log);
  return p < 0.0005 ? "<0.001" : p >= 0.9995 ? ">0.999" : p.toFixed(3);
}

/** @param {number} decibels */
const decibelWords = (decibels) => `${decibels <= -0.05 ? "−" : "+"}${Math.abs(decibels).toFixed(1)} dB`;

/** @param {number} count @param {number} all @param {number} rest the probability of those left out */
const partList = (count, all, rest) => say("partList", { count, all, rest: probabilityWords(Math.log(Math.max(rest, 0))) });

/** A taxon's pictures and description. @param {Content} content @param {number} taxon */
async function accountOf({ taxa, taxaInAPack }, taxon) {
  /** @type {Account} */
  const account = (await unpack(`taxa-${Math.floor(taxon / taxaInAPack)}`))[taxon % taxaInAPack];
  const names = /** @type {const} */ (["vernaculars", "synonyms"]).flatMap((kind) =>
    taxa[taxon][kind].length ? [make("p", { class: "quiet" }, `${say(kind)}: ${taxa[taxon][kind].join("; ")}`)] : []);
  const notes = notesOn(account, taxa[taxon].name);
  const description = account.descriptionHtml ? marked("div", account.descriptionHtml, "account") : notes ? "" : make("p", {}, say("undescribed"));
  return make("div", {}, ...names, notes, description);
}

/** @param {Content} content @param {number} taxon */
async function showAccount(content, taxon) {
  showDialog(marked("span", content.taxa[taxon].nameHtml), await accountOf(content, taxon));
}

/** @param {Taxon} taxon */
const searchWords = ({ name, vernaculars, synonyms }) => folded([name, ...vernaculars, ...synonyms].join(" "));

/** Its vernaculars, and any synonym that a search has found. @param {Taxon} taxon @param {string} query */
function otherNames({ vernaculars, synonyms }, query) {
  const found = query.trim() ? synonyms.filter((name) => matcher(query)(folded(name))) : [];
  const names = [...vernaculars, ...found.map((name) => `= ${name}`)];
  return names.length ? make("span", { class: "others" }, names.join("; ")) : "";
}

/** @param {Content} content @param {Ranking} ranking @param {number} taxon */
async function reasonsFor(content, ranking, taxon) {
  if (!ranking.answers.length) return [];
  /** @type {string[][]} */
  const cells = await unpack("cells");
  const reasons = explain(content.model, ranking, taxon);
  const rows = reasons.map(({ answer, verdict, decibels }) => {
    const character = content.characters[answer.character], { which } = content.model.columns[answer.character].table;
    return make("tr", {},
      make("td", {}, `${nameOf(character)}: `, make("b", {}, answerWords(character, answer))),
      make("td", {}, marked("span", cellWords(cells[answer.character][which[taxon]]))),
      make("td", {}, make("div", { class: verdict }, say(`verdict_${verdict.replace(" ", "_")}`)), decibelWords(decibels)));
  });
  const head = make("tr", {}, ...["yourSpecimen", "thisTaxon", "effect"].map((words) => make("th", { scope: "col" }, say(words))));
  const plots = reasons.flatMap(({ answer, verdict }) =>
    verdict === "no data" ? [] : [plotOf(content, answer, ranking.order, taxon)]);
  return [make("h3", {}, say("why")), make("table", { class: "why" }, head, ...rows), ...plots];
}

class TaxonList {
  /** @param {Content} content @param {Ranking} ranking */
  constructor(content, ranking) {
    this.content = content;
    this.ranking = ranking;
    this.limit = TAXA_AT_ONCE;
    /** @type {Map<number, HTMLDetailsElement>} */
    this.rows = new Map();
    /** Those that the reader wants compared. @type {Set<number>} */
    this.picked = new Set();
    this.names = content.taxa.map(searchWords);
    byId("compare").onclick = () => showComparison(content, this.ranking, this.picked);
    byId("find-taxon").oninput = () => this.show(this.ranking);
    byId("more-taxa").onclick = () => {
      this.limit *= 3;
      this.render();
    };
  }

  restart() {
    field("find-taxon").value = "";
    this.rows.clear();
    this.picked.clear();
    this.show(this.ranking);
  }

  /** @param {Ranking} ranking */
  show(ranking) {
    this.ranking = ranking;
    this.limit = TAXA_AT_ONCE;
    this.render();
  }

  render() {
    const query = field("find-taxon").value.trim(), matches = matcher(query), { order, logs } = this.ranking;
    const found = [...order.entries()].filter(([, taxon]) => matches(this.names[taxon]));
    const shown = found.slice(0, this.limit), rest = 1 - sum(shown.map(([, taxon]) => Math.exp(logs[taxon])));
    arrange(byId("taxa"), shown.map(([place, taxon]) => this.row(taxon, place)));
    // This line is printed too, so that paper never passes for the whole list.
    byId("taxa-note").textContent = !found.length ? say("noTaxa") : [
      query && say("filtered", { query }),
      shown.length < order.length && partList(shown.length, order.length, rest),
    ].filter(Boolean).join(" ");
    offerMore("more-taxa", found.length - this.limit);
  }

  /** @param {number} taxon @param {number} place */
  row(taxon, place) {
    const { model, taxa } = this.content, { logs, evidence, seen: answers, order } = this.ranking;
    const row = remembered(this.rows, taxon, () => {
      const made = make("details", { class: "taxon" }, make("summary"), make("div"));
      made.ontoggle = () => this.open(made, taxon);
      return made;
    });
    while (place && logs[order[place - 1]] - logs[taxon] < 1e-9) place--; // equals share a rank
    const conflicts = answers.filter((answer) => verdictOn(model, answer, taxon) === "conflicts").length;
    const meter = make("span", { class: "meter", style: `--share:${(100 * Math.exp(logs[taxon])).toFixed(1)}%` });
    const unseen = (/** @type {string} */ words) => make("span", { class: "unseen" }, say(words));
    row.classList.toggle("leading", !place && !this.ranking.equivocal && !this.ranking.fitsNothing);
    row.children[0].replaceChildren(
      answers.length ? make("span", { class: "rank" }, String(place + 1)) : "",
      make("span", { class: "name" }, marked("span", taxa[taxon].nameHtml), " ",
        conflicts ? make("small", {}, say(conflicts > 1 ? "conflicts" : "conflict", { count: conflicts })) : "",
        otherNames(taxa[taxon], field("find-taxon").value)),
      unseen("probability"), make("span", { class: "chance" }, probabilityWords(logs[taxon]), meter),
      unseen("evidence"), make("span", { class: "evidence" }, `${decibelWords(evidence[taxon])} `,
        make("span", {}, answers.length ? strength(model, this.ranking, taxon) : "")));
    this.open(row, taxon);
    return row;
  }

  /** @param {HTMLDetailsElement} row @param {number} taxon */
  async open(row, taxon) {
    if (!row.open) return;
    const { ranking } = this, account = await accountOf(this.content, taxon);
    const reasons = await reasonsFor(this.content, ranking, taxon);
    const pick = Object.assign(make("input", { type: "checkbox" }), { checked: this.picked.has(taxon) });
    pick.onchange = () => this.picked[pick.checked ? "add" : "delete"](taxon);
    if (ranking !== this.ranking) return;
    row.children[1].replaceChildren(make("label", { class: "pick quiet" }, pick, say("pick")), ...reasons, make("h3", {}, say("description")), account);
  }
}
