// The answers and their history, and what is said of them.

class Session {
  /** @param {Content} content */
  constructor(content) {
    this.content = content;
    /** @type {Answer[][]} */
    this.past = [];
    /** The character being typed in, whose keystrokes are undone together. */
    this.typing = -1;
    this.ranking = rank(content.model, []);
    this.taxa = new TaxonList(content, this.ranking);
    this.characters = new CharacterList(content, this.ranking, (...given) => this.give(...given));
    byId("undo").onclick = byId("bar-undo").onclick = () => this.undo();
    byId("restart").onclick = () => {
      if (this.ranking.answers.length) this.change([]);
      this.taxa.restart();
      this.characters.restart();
      showView("identify", true);
    };
    byId("flip").onclick = () => showView(here.view === "taxa" ? "identify" : "taxa");
    byId("skip").onclick = () => byId("results").focus();
    byId("copy").onclick = () => copyResult(content, this.lines());
    byId("verdict").onclick = (event) => {
      const link = /** @type {Element} */ (event.target).closest("a");
      event.preventDefault();
      if (link) this.revise(Number(link.dataset.character));
    };
    addEventListener("keydown", (event) => this.onKey(event));
    this.restore();
    this.past = [];
    this.showAnswers();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const typing = event.target instanceof HTMLInputElement && ["text", "search"].includes(event.target.type);
    if (typing || byId("identify").hidden || document.querySelector("dialog[open]")) return;
    if (event.key === "z" && (event.ctrlKey || event.metaKey)) {
      this.undo();
    } else if (event.key === "/") {
      showView("identify");
      if (PHONE.matches) this.characters.browse();
      field("search").select();
    } else if (event.key === "r" && !event.ctrlKey && !event.metaKey && !(event.target instanceof HTMLSelectElement)) {
      if (PHONE.matches) showView("taxa");
      byId("results").focus();
    } else return;
    event.preventDefault();
  }

  /** @param {number} character */
  revise(character) {
    showView("identify");
    this.characters.reveal(character);
  }

  /** Takes the answers from the address. */
  restore() {
    const { answers, lost } = answersAt(this.content, here.answers), before = this.ranking.answers;
    if (!before.length || here.answers !== addressOf(this.content, before)) this.change(answers, true);
    if (lost.length) tell(say("lost", { names: listing(lost.map(quoted)).join("") }));
  }

  /** @param {number} character @param {Answer | null} answer */
  give(character, answer, typing = false) {
    const before = this.ranking.answers, place = before.findIndex((one) => one.character === character);
    if (!answer && place < 0) return;
    const answers = [...before];
    answers.splice(place < 0 ? answers.length : place, 1, ...(answer ? [answer] : []));
    const goesOn = typing && this.typing === character;
    if (!goesOn) this.past.push(before);
    this.show(answers, goesOn);
    this.typing = typing ? character : -1;
  }

  /** @param {Answer[]} answers */
  change(answers, inPlace = false) {
    if (answers.length || this.ranking.answers.length) this.past.push(this.ranking.answers);
    this.characters.held = -1;
    this.retrace(answers, inPlace);
  }

  undo() {
    const answers = this.past.pop();
    if (answers) this.retrace(answers);
  }

  /** A phone goes back to a question whose answer has gone. @param {Answer[]} answers */
  retrace(answers, inPlace = false) {
    const gone = this.ranking.answers.filter((old) => !answers.some(({ character }) => character === old.character));
    if (PHONE.matches && gone.length === 1) this.characters.held = this.characters.asked = gone[0].character;
    this.show(answers, inPlace);
  }

  /** @param {Answer[]} answers */
  show(answers, inPlace = false) {
    const { model } = this.content, ranking = (this.ranking = rank(model, answers));
    this.typing = -1;
    byId("notice").hidden = true;
    this.showAnswers();
    this.showVerdict();
    this.taxa.show(ranking);
    byId("characters").setAttribute("aria-busy", "true");
    // Advice takes every character, so it waits until the ranking has been painted.
    requestAnimationFrame(() => setTimeout(() => ranking === this.ranking && this.characters.advise(ranking)));
    moveTo({ answers: addressOf(this.content, answers) }, inPlace);
  }

  /** The result as plain text. */
  lines() {
    const { characters, taxa, model } = this.content, { answers, order, logs, evidence, tied } = this.ranking;
    const leaders = order.slice(0, Math.max(MOST_LISTED, Math.min(tied.length, TAXA_AT_ONCE)));
    const rest = 1 - sum(leaders.map((taxon) => Math.exp(logs[taxon])));
    return [
      `${say("yourSpecimen")}:`,
      ...answers.map((one) => `- ${nameOf(characters[one.character])}: ${answerWords(characters[one.character], one)}`),
      "", byId("verdict").textContent ?? "", "",
      ...leaders.map((taxon) =>
        `- ${taxa[taxon].name}: ${probabilityWords(logs[taxon])} (${decibelWords(evidence[taxon])}, ${strength(model, this.ranking, taxon)})`),
      leaders.length < order.length ? partList(leaders.length, order.length, rest) : "",
    ];
  }

  showAnswers() {
    const { answers, doubtful } = this.ranking, off = ruledOut(this.content.model, answers);
    byId("answers").replaceChildren(...answers.map((answer) => {
      const index = answer.character, character = this.content.characters[index];
      const doubt = off.has(index) && !answer.lacking ? ` (${say("ruledOut")})`
        : doubtful.includes(index) ? ` (${say("check")})` : "";
      const remove = () => {
        this.give(index, null);
        byId("results").focus({ preventScroll: true });
      };
      return make("li", { class: doubt && "doubtful" },
        button({ class: "bare", title: say("change") }, () => this.revise(index),
          `${nameOf(character)}: `, make("b", {}, answerWords(character, answer)), make("em", {}, doubt)),
        button({ class: "bare", "aria-label": say("remove", { name: nameOf(character) }) }, remove, "×"));
    }));
    for (const id of ["undo", "bar-undo"]) enable(id, this.past.length);
    byId("answer-count").textContent = answers.length ? ` (${answers.length})` : "";
    requestAnimationFrame(() => (byId("answers").scrollTop = byId("answers").scrollHeight));
  }

  showVerdict() {
    const { model, taxa } = this.content, { answers, order: [best], logs, ...result } = this.ranking;
    const verdict = byId("verdict"), count = logs.length;
    verdict.classList.toggle("warning", answers.length > 0 && (result.equivocal || result.fitsNothing || result.doubtful.length > 0));
    if (!answers.length) {
      verdict.textContent = say("begin", { count });
      byId("leader").replaceChildren(make("span", { class: "quiet" }, say("noAnswers", { count })));
    } else {
      verdict.replaceChildren(...verdictParts(this.content, this.ranking));
      if (result.tied.length && !result.fitsNothing) this.showSeparator();
      const caution = result.doubtful.length ? `, ${say("checkAnswers")}` : "";
      const words = result.equivocal && !result.tied.length ? say("evidence_equivocal") : strength(model, this.ranking, best);
      const leaders = (result.tied.length ? result.tied : [best]).slice(0, MOST_LISTED + 1);
      byId("leader").replaceChildren(...(result.fitsNothing ? [make("b", { class: "problem" }, say("fitsNone"))] : [
        marked("span", leaders.map((taxon) => taxa[taxon].nameHtml).join(", ")),
        make("span", { class: caution ? "problem" : "quiet" }, `${probabilityWords(logs[best])}, ${words}${caution}`),
      ]));
    }
    byId("spoken").textContent = verdict.textContent;
  }

  /** It takes every character, so it follows the rest of the verdict. */
  async showSeparator() {
    const { ranking } = this, values = await unpack("values");
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    if (ranking !== this.ranking) return;
    byId("verdict").replaceChildren(...verdictParts(this.content, ranking, values));
    byId("spoken").textContent = byId("verdict").textContent;
  }
}

/** @param {string} words */
function tell(words) {
  byId("notice").hidden = false;
  byId("notice").textContent = words;
}
