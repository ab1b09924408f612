// The list of characters, and the card on which each is answered.

const CHARACTERS_AT_ONCE = 40, FEW_CHARACTERS = 6, MANY_STATES = 16;

/** @typedef {(character: number, answer: Answer | null, typing?: boolean) => void} Answering */

class Card {
  /** @param {Content} content @param {number} index @param {string} group @param {Answering} give */
  constructor(content, index, group, give) {
    this.content = content;
    this.index = index;
    this.give = give;
    this.character = content.characters[index];
    this.column = content.model.columns[index];
    this.given = make("span", { class: "given" });
    this.meter = make("span", { class: "meter", role: "img" });
    this.group = make("small", {}, group);
    const name = make("span", { class: "name" }, marked("span", this.character.nameHtml), this.group);
    this.summary = make("summary", {}, name, this.given, this.meter);
    this.element = make("details", { class: "character" }, this.summary);
    this.element.ontoggle = () => this.refresh();
    /** @type {Ranking | null} */
    this.ranking = null;
    /** @type {((answer: Answer | undefined, ranking: Ranking) => void) | null} */
    this.showAnswer = null;
  }

  /** @param {Ranking} ranking @param {Advice | undefined} advice @param {number} best */
  update(ranking, advice, best) {
    this.ranking = ranking;
    this.meter.hidden = !advice;
    this.meter.style.setProperty("--share", `${(100 * (advice?.worth ?? 0)) / best}%`);
    this.meter.title = `Expected to give ${advice?.bits.toFixed(2)} bits`;
    this.refresh();
  }

  refresh() {
    const answer = this.ranking?.answers.find((one) => one.character === this.index);
    this.element.classList.toggle("answered", !!answer);
    this.given.textContent = answer ? `✓ ${answerWords(this.character, answer)}` : "";
    if (!this.element.open || !this.ranking) return;
    this.showAnswer ??= this.column.curves ? this.measurementForm(this.column.curves) : this.stateForm();
    this.showAnswer(answer, this.ranking);
  }

  /** @param {Node | string} label @param {Node | string} notes */
  choice(label, notes, className = "state") {
    const box = make("input", { type: "checkbox" });
    return { box, row: make("div", { class: className }, make("label", {}, box, label), notes) };
  }

  lackingChoice() {
    const choice = this.choice("does not apply: the specimen lacks this part", "", "state lacking");
    choice.row.hidden = !this.column.table.which.includes(INAPPLICABLE_ROW) && !this.column.partly.includes(1);
    return choice;
  }

  /** @param {(Node | string)[]} parts */
  addBody(...parts) {
    const { name } = this.character;
    this.element.append(make("div", { role: "group", "aria-label": name }, ...parts, notesOn(this.character, name)));
  }

  stateForm() {
    const { states } = this.character, lacking = this.lackingChoice(), many = states.length > MANY_STATES;
    const choices = states.map((state) => this.choice(marked("span", state.nameHtml), notesOn(state, state.name)));
    const list = make("div", { class: many ? "states many" : "states" }, ...choices.map((c) => c.row), lacking.row);
    list.onchange = () => {
      const ticked = choices.flatMap(({ box }, state) => (box.checked ? [state] : []));
      const answer = { character: this.index, states: ticked, lacking: lacking.box.checked };
      this.give(this.index, ticked.length || answer.lacking ? answer : null);
    };
    const words = `Filter ${states.length} states`;
    const filter = make("input", { type: "search", placeholder: words, "aria-label": words });
    filter.oninput = () => {
      const matches = matcher(filter.value);
      choices.forEach(({ box, row }, i) => (row.hidden = !box.checked && !matches(folded(states[i].name))));
    };
    this.addBody(many ? filter : "", list);
    return (/** @type {Answer | undefined} */ answer) => {
      choices.forEach(({ box }, state) => (box.checked = !!answer?.states.includes(state)));
      lacking.box.checked = !!answer?.lacking;
    };
  }

  /** @param {Curves} curves */
  measurementForm(curves) {
    const { name, unit } = this.character, lacking = this.lackingChoice();
    const usual = curves.error ? figure(curves.error) : curves.relativeError ? `${figure(100 * curves.relativeError)}%` : "error";
    const common = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    const value = make("input", { ...common, placeholder: "value", "aria-label": unit ? `${name}, in ${unit}` : name });
    const error = make("input", { ...common, placeholder: usual, inputmode: "decimal", "aria-label": `Error of ${name}` });
    // A phone's number pad has no minus sign.
    if (curves.location.every((centre) => centre >= 0)) value.inputMode = "decimal";
    const problem = make("p", { class: "problem", role: "status" }), plot = make("div");
    /** @type {Answer | undefined} */
    let shown;
    value.oninput = error.oninput = () => {
      const typed = value.value.trim() + (error.value.trim() && `±${error.value.trim()}`);
      shown = undefined;
      problem.textContent = "";
      try {
        const measured = value.value.trim() && readMeasurement(this.content.model, this.character, typed);
        if (measured) shown = { character: this.index, states: [], lacking: false, measured };
      } catch (thrown) {
        if (!(thrown instanceof RangeError)) throw thrown;
        problem.textContent = `Not counted. ${thrown.message}`;
      }
      value.setAttribute("aria-invalid", String(!!problem.textContent));
      this.give(this.index, shown ?? null, true);
    };
    lacking.box.onchange = () =>
      this.give(this.index, lacking.box.checked ? { character: this.index, states: [], lacking: true } : null);
    const assumed = curves.assumptions.length
      ? make("details", { class: "quiet" }, make("summary", {}, "How the curves were estimated"), ...curves.assumptions.map((line) => make("p", {}, line)))
      : "";
    const inputs = make("div", { class: "measure" }, value, make("span", {}, "±"), error, unit);
    this.addBody(inputs, problem, lacking.row, plot);
    return (/** @type {Answer | undefined} */ answer, /** @type {Ranking} */ ranking) => {
      if (answer !== shown) {
        const typed = answer?.measured?.typed ?? "", parts = typed.split("±");
        [value.value, error.value] = parts.length === 2 ? parts : [typed, ""];
        problem.textContent = "";
        value.removeAttribute("aria-invalid");
        shown = answer;
      }
      lacking.box.checked = !!answer?.lacking;
      plot.replaceChildren(...(answer?.measured ? [plotOf(this.content, answer, ranking.order), assumed] : []));
    };
  }
}

class CharacterList {
  /** @param {Content} content @param {Ranking} ranking @param {Answering} give */
  constructor(content, ranking, give) {
    this.content = content;
    this.ranking = ranking;
    this.give = give;
    /** @type {Advice[]} */
    this.advice = [];
    /** @type {Map<number, Card>} */
    this.cards = new Map();
    /** @type {number[]} */
    this.listed = [];
    /** The character being answered, which keeps its place so that more states can be ticked. */
    this.held = -1;
    /** Those answered since the list was last started afresh, which stay above the suggestions.
     * @type {Set<number>} */
    this.trail = new Set();
    this.limit = CHARACTERS_AT_ONCE;
    this.groupOf = new Map(content.groups.flatMap(({ name, characters }) => characters
      .filter((index) => content.model.columns[index].table.base.length > 2) // some taxon is scored
      .map((index) => /** @type {[number, string]} */ ([index, name]))));
    /** @type {Map<number, string>} */
    this.searchable = new Map();
    /** @type {Card | null} */
    this.suggested = null;

    const names = [...new Set(this.groupOf.values())].filter(Boolean);
    byId("group").append(...names.map((name) => make("option", { value: name }, name)));
    byId("group").hidden = names.length < 2;
    if (names.length < 2) byId("by-group-label").textContent = "In order";
    field("by-group").checked = this.groupOf.size <= FEW_CHARACTERS;
    for (const id of ["search", "group", "best-first", "by-group"]) byId(id).oninput = () => this.fromTheTop();
    const more = () => {
      this.limit += CHARACTERS_AT_ONCE;
      this.render();
    };
    byId("more-characters").onclick = more;
    new IntersectionObserver(([entry]) => entry.isIntersecting && more()).observe(byId("more-characters"));
  }

  /** @param {number} index */
  card(index) {
    return remembered(this.cards, index, () => {
      const card = new Card(this.content, index, this.groupOf.get(index) ?? "", (character, answer, typing) => {
        this.held = character;
        this.trail.add(character);
        this.suggested = this.suggested === card ? null : this.suggested;
        this.give(character, answer, typing);
      });
      card.element.open = this.groupOf.size <= FEW_CHARACTERS;
      return card;
    });
  }

  fromTheTop() {
    this.held = -1;
    this.trail.clear();
    this.limit = CHARACTERS_AT_ONCE;
    this.render();
    byId("asking").scrollTop = 0;
  }

  /** Brings a character up to be answered again. @param {number} index */
  reveal(index) {
    field("search").value = field("group").value = "";
    this.held = index;
    this.listed = [index];
    this.trail.clear();
    this.card(index).element.open = true;
    this.render();
    this.card(index).summary.focus();
    this.card(index).element.scrollIntoView();
  }

  /** @param {number} index */
  words(index) {
    return remembered(this.searchable, index, () => {
      const { name, states } = this.content.characters[index];
      return folded([name, this.groupOf.get(index), ...states.map((state) => state.name)].join(" "));
    });
  }

  wanted() {
    const { answers } = this.ranking, off = ruledOut(this.content.model, answers);
    for (const answer of answers) off.delete(answer.character);
    const query = field("search").value.trim(), matches = matcher(query), group = field("group").value;
    const bestFirst = field("best-first").checked;
    const first = [...answers.filter((one) => this.trail.has(one.character)), ...this.advice];
    const list = [...new Set([...(bestFirst ? first.map((one) => one.character) : []), ...this.groupOf.keys()])].filter((index) =>
      this.groupOf.has(index) && !off.has(index) && (!group || this.groupOf.get(index) === group)
      && (!query || matches(this.words(index))));
    if (query && bestFirst) {
      const named = (/** @type {number} */ index) => Number(matches(folded(this.content.characters[index].name)));
      list.sort((a, b) => named(b) - named(a));
    }
    if (bestFirst && list.includes(this.held)) {
      list.splice(list.indexOf(this.held), 1);
      list.splice(Math.max(this.listed.indexOf(this.held), 0), 0, this.held);
    }
    return list;
  }

  render() {
    const bestFirst = field("best-first").checked, held = this.cards.get(this.held)?.element;
    const before = held?.isConnected ? held.getBoundingClientRect().top : null;
    this.listed = this.wanted();
    this.limit = Math.max(this.limit, this.listed.indexOf(this.held) + 1);
    const shown = this.listed.slice(0, this.limit), advice = new Map(this.advice.map((one) => [one.character, one]));
    if (this.groupOf.size > FEW_CHARACTERS) {
      const next = shown.find((index) => index !== this.held && advice.has(index));
      this.suggest(shown.length === 1 ? shown[0] : bestFirst ? next : undefined);
    }
    arrange(byId("characters"), shown.flatMap((index, place) => {
      const card = this.card(index), group = this.groupOf.get(index);
      card.update(this.ranking, advice.get(index), this.advice[0]?.worth ?? 1);
      card.group.hidden = !bestFirst;
      const opens = !bestFirst && group && group !== this.groupOf.get(shown[place - 1]);
      return opens ? [make("h3", {}, group), card.element] : [card.element];
    }));
    if (held?.isConnected && before !== null) byId("asking").scrollTop += held.getBoundingClientRect().top - before;
    byId("no-characters").hidden = shown.length > 0;
    offerMore("more-characters", this.listed.length - shown.length);
  }

  /** Opens the best character, and closes the last one so opened if it was passed over.
   * @param {number | undefined} index */
  suggest(index) {
    const card = index === undefined ? null : this.card(index);
    if (card === this.suggested) return;
    if (this.suggested && !this.suggested.element.contains(document.activeElement)) this.suggested.element.open = false;
    this.suggested = card && !card.element.open ? card : null;
    if (card) card.element.open = true;
  }
}
