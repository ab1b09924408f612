// The ranked taxa, the verdict, and what each taxon opens to.

const TAXA_AT_ONCE = 20;

/** Never rounded to certainty either way. @param {number} log */
function probabilityWords(log) {
  const p = Math.exp(log);
  return p < 0.0005 ? "<0.001" : p >= 0.9995 ? ">0.999" : p.toFixed(3);
}

/** @param {number} decibels */
const decibelWords = (decibels) => `${decibels <= -0.05 ? "−" : "+"}${Math.abs(decibels).toFixed(1)} dB`;

/** A taxon's pictures and description. @param {Content} content @param {number} taxon */
async function accountOf({ taxa, taxaInAPack }, taxon) {
  /** @type {Account} */
  const account = (await unpack(`taxa-${Math.floor(taxon / taxaInAPack)}`))[taxon % taxaInAPack];
  const description = account.descriptionHtml || "<p>The data say no more of this taxon.</p>";
  return make("div", {}, notesOn(account, taxa[taxon].name), marked("div", description, "account"));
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
      make("td", {}, `${character.name}: `, make("b", {}, answerWords(character, answer))),
      make("td", {}, marked("span", cells[answer.character][which[taxon]])),
      make("td", {}, make("div", { class: verdict }, verdict), decibelWords(decibels)));
  });
  const head = make("tr", {}, ...["Your specimen", "This taxon", "Effect"].map((words) => make("th", { scope: "col" }, words)));
  const plots = reasons.flatMap(({ answer, verdict }) =>
    verdict === "no data" ? [] : [plotOf(content, answer, ranking.order, taxon)]);
  return [make("h3", {}, "Why it ranks here"), make("table", { class: "why" }, head, ...rows), ...plots];
}

class TaxonList {
  /** @param {Content} content @param {Ranking} ranking */
  constructor(content, ranking) {
    this.content = content;
    this.ranking = ranking;
    this.limit = TAXA_AT_ONCE;
    /** @type {Map<number, HTMLDetailsElement>} */
    this.rows = new Map();
    this.names = content.taxa.map((taxon) => folded(taxon.name));
    byId("find-taxon").oninput = () => this.show(this.ranking);
    byId("more-taxa").onclick = () => {
      this.limit *= 3;
      this.render();
    };
  }

  /** @param {Ranking} ranking */
  show(ranking) {
    this.ranking = ranking;
    this.limit = TAXA_AT_ONCE;
    this.render();
  }

  render() {
    const matches = matcher(field("find-taxon").value);
    const found = [...this.ranking.order.entries()].filter(([, taxon]) => matches(this.names[taxon]));
    arrange(byId("taxa"), found.slice(0, this.limit).map(([place, taxon]) => this.row(taxon, place)));
    byId("no-taxa").hidden = found.length > 0;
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
    const unseen = (/** @type {string} */ words) => make("span", { class: "unseen" }, words);
    row.classList.toggle("leading", !place && !this.ranking.equivocal && !this.ranking.fitsNothing);
    row.children[0].replaceChildren(
      answers.length ? make("span", { class: "rank" }, String(place + 1)) : "",
      make("span", { class: "name" }, marked("span", taxa[taxon].nameHtml), " ",
        conflicts ? make("small", {}, `${conflicts} conflict${conflicts > 1 ? "s" : ""}`) : ""),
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
    if (ranking === this.ranking) row.children[1].replaceChildren(...reasons, make("h3", {}, "Description"), account);
  }
}
