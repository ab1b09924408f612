// The answers, their history and their address, and the tabs.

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
      field("search").value = field("find-taxon").value = field("group").value = "";
      for (const row of this.taxa.rows.values()) row.open = false;
      if (this.ranking.answers.length) this.change([]);
      this.flip(false);
      this.characters.fromTheTop();
    };
    byId("flip").onclick = () => this.flip(!byId("identify").matches(".flipped"));
    addEventListener("hashchange", () => this.restore());
    addEventListener("keydown", (event) => this.onKey(event));
    this.restore();
    this.past = [];
    this.showAnswers();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const typing = event.target instanceof HTMLInputElement && ["text", "search"].includes(event.target.type);
    if (typing || byId("identify").hidden || byId("dialog").matches("[open]")) return;
    if (event.key === "z" && (event.ctrlKey || event.metaKey)) {
      this.undo();
    } else if (event.key === "/") {
      this.flip(false);
      field("search").select();
    } else return;
    event.preventDefault();
  }

  /** A phone shows the characters or the taxa. @param {boolean} toTaxa */
  flip(toTaxa) {
    byId("identify").classList.toggle("flipped", toTaxa);
    byId("flip").textContent = toTaxa ? "Characters" : "Taxa";
  }

  restore() {
    const { answers, lost } = answersAt(this.content, location.hash.slice(1));
    this.change(answers);
    if (lost.length) tell(`The address has answers that this page cannot read, and leaves out: ${listing(lost.map(quoted)).join("")}.`);
  }

  /** @param {number} character @param {Answer | null} answer */
  give(character, answer, typing = false) {
    const before = this.ranking.answers, place = before.findIndex((one) => one.character === character);
    if (!answer && place < 0) return;
    const answers = [...before];
    answers.splice(place < 0 ? answers.length : place, 1, ...(answer ? [answer] : []));
    if (!typing || this.typing !== character) this.past.push(before);
    this.show(answers);
    this.typing = typing ? character : -1;
  }

  /** @param {Answer[]} answers */
  change(answers) {
    this.past.push(this.ranking.answers);
    this.characters.held = -1;
    this.show(answers);
  }

  undo() {
    const answers = this.past.pop();
    if (answers) this.show(answers);
  }

  /** @param {Answer[]} answers */
  show(answers) {
    const { model } = this.content, ranking = (this.ranking = rank(model, answers));
    this.typing = -1;
    byId("notice").hidden = true;
    this.showAnswers();
    this.showVerdict();
    this.taxa.show(ranking);
    byId("characters").setAttribute("aria-busy", "true");
    // Advice takes every character, so it waits until the ranking has been painted.
    requestAnimationFrame(() => setTimeout(() => {
      if (ranking !== this.ranking) return;
      this.characters.ranking = ranking;
      this.characters.advice = advise(model, ranking);
      this.characters.render();
      byId("characters").setAttribute("aria-busy", "false");
    }));
    try {
      history.replaceState(null, "", `#${addressOf(this.content, answers)}`);
    } catch {
      // Some viewers of attachments have no address to change.
    }
  }

  showAnswers() {
    const { answers, doubtful } = this.ranking, off = ruledOut(this.content.model, answers);
    byId("answers").replaceChildren(...answers.map((answer) => {
      const index = answer.character, character = this.content.characters[index];
      const doubt = off.has(index) && !answer.lacking ? " (another answer rules this out)"
        : doubtful.includes(index) ? " (check this)" : "";
      const revise = () => {
        this.flip(false);
        this.characters.reveal(index);
      };
      const remove = () => {
        this.give(index, null);
        byId("results").focus({ preventScroll: true });
      };
      return make("li", { class: doubt && "doubtful" },
        bareButton({ title: "Change this answer" }, revise,
          `${character.name}: `, make("b", {}, answerWords(character, answer)), make("em", {}, doubt)),
        bareButton({ "aria-label": `Remove ${character.name}` }, remove, "×"));
    }));
    for (const id of ["undo", "bar-undo"]) enable(id, this.past.length);
    enable("restart", answers.length);
  }

  showVerdict() {
    const { model, taxa } = this.content, { answers, order: [best], logs, ...result } = this.ranking;
    const verdict = byId("verdict"), count = `${taxa.length.toLocaleString("en")} taxa`;
    verdict.classList.toggle("warning", answers.length > 0 && (result.equivocal || result.fitsNothing || result.doubtful.length > 0));
    if (!answers.length) {
      verdict.textContent = `Answer any character to rank the ${count}. If you are unsure, tick several states.`;
      byId("leader").replaceChildren(make("span", { class: "quiet" }, `${count}, no answers yet`));
    } else {
      verdict.replaceChildren(...verdictParts(this.content, this.ranking));
      if (result.tied.length && !result.fitsNothing) this.showSeparator();
      const words = result.tied.length ? "tied" : result.equivocal ? "equivocal" : strength(model, this.ranking, best);
      const caution = result.doubtful.length ? ", check answers" : "";
      byId("leader").replaceChildren(...(result.fitsNothing ? [make("b", { class: "problem" }, "Fits no taxon")] : [
        marked("span", taxa[best].nameHtml),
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

/** @param {Content} content */
function setUpTabs(content) {
  const offered = { identify: !!content.model, key: content.hasKey, about: true };
  const names = Object.entries(offered).flatMap(([name, is]) => (is ? [name] : []));
  for (const name of Object.keys(offered)) byId(`tab-${name}`).hidden = !names.includes(name);
  /** @type {Promise<void> | undefined} */
  let key;
  const select = (/** @type {string} */ chosen) => {
    for (const name of names) {
      byId(name).hidden = name !== chosen;
      byId(`tab-${name}`).setAttribute("aria-selected", String(name === chosen));
      byId(`tab-${name}`).tabIndex = name === chosen ? 0 : -1;
    }
    if (chosen === "key") key ??= openKey(content);
  };
  names.forEach((name, place) => {
    byId(`tab-${name}`).onclick = () => select(name);
    byId(`tab-${name}`).onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      const next = names[(place + step + names.length) % names.length];
      select(next);
      byId(`tab-${next}`).focus();
    };
  });
  byId("tabs").hidden = false;
  select(names[0]);
}

async function start() {
  /** @type {Content} */
  const content = await unpack("content");
  byId("notes").append(notesOn(content.about, document.title));
  byId("help").hidden = !content.model;
  byId("taxon-count").textContent = content.taxa.length.toLocaleString("en");
  byId("close").onclick = () => /** @type {HTMLDialogElement} */ (byId("dialog")).close();
  setUpTabs(content);
  if (content.model) new Session(content);
  byId("loading").hidden = true;
}

start().catch((error) => {
  byId("loading").textContent = `This page could not open. It needs the whole file, and a browser from 2023 or later. (${error})`;
});
