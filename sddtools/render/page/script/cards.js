// The card on which a character is answered.

const MANY_STATES = 16;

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
    const { nameHtml, tag, states } = this.character;
    const hint = tag ? make("small", { class: "hint" }, states.map((state) => state.brief).join(" / ")) : "";
    const name = make("span", { class: "name" }, marked("span", nameHtml + tag), this.group, hint);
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
    this.meter.title = say("bits", { bits: advice?.bits.toFixed(2) ?? 0 });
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

  /** @param {(Node | string)[]} label @param {(Node | string)[]} beside */
  choice(label, beside = [], className = "state") {
    const box = make("input", { type: "checkbox" });
    return { box, row: make("div", { class: className }, make("label", {}, box, ...label), ...beside) };
  }

  /** Its first picture is part of the choice. The rest, and its notes, open from a button. @param {Term} state */
  stateChoice(state) {
    const [first] = available(state.pictures), label = [marked("span", state.nameHtml)];
    if (first) label.push(Object.assign(imageOf(first, state.name), { alt: "" }));
    const open = () => showDialog(marked("span", state.nameHtml), make("div", {}, notesOn(state, state.name)));
    const info = button({ class: "info", "aria-label": say("notes"), title: say("notes") }, open, "i");
    return this.choice(label, first || state.notesHtml ? [info, marked("div", state.notesHtml, "notes")] : []);
  }

  lackingChoice() {
    const choice = this.choice([say("lacking")], [], "state lacking");
    choice.row.hidden = !this.column.table.which.includes(INAPPLICABLE_ROW) && !this.column.partly.includes(1);
    return choice;
  }

  /** @param {(Node | string)[]} parts */
  addBody(...parts) {
    const name = nameOf(this.character), notes = notesOn(this.character, name), { states, pictures } = this.character;
    const folded = notes && make("details", { class: "quiet" }, make("summary", {}, say("notes")), notes);
    // On a phone, pictures stay in view only if the states have none of their own.
    const isOnlyGuide = pictures.some(({ link }) => !link) && !states.some((state) => state.pictures.length);
    if (folded) folded.open = !PHONE.matches || (isOnlyGuide && !this.character.notesHtml);
    const skip = button({ class: "skip" }, () => byId("results").focus(), say("toResults"));
    this.element.append(make("div", { role: "group", "aria-label": name }, ...parts, skip, folded));
  }

  stateForm() {
    const { states } = this.character, lacking = this.lackingChoice(), many = states.length > MANY_STATES;
    const choices = states.map((state) => this.stateChoice(state));
    const list = make("div", { class: many ? "states many" : "states" }, ...choices.map((c) => c.row), lacking.row);
    list.onchange = () => {
      const ticked = choices.flatMap(({ box }, state) => (box.checked ? [state] : []));
      const answer = { character: this.index, states: ticked, lacking: lacking.box.checked };
      this.give(this.index, ticked.length || answer.lacking ? answer : null);
    };
    const words = say("filter", { count: states.length });
    const filter = make("input", { type: "search", placeholder: words, "aria-label": words });
    filter.oninput = () => {
      const matches = matcher(filter.value);
      choices.forEach(({ box, row }, i) => (row.hidden = !box.checked && !matches(folded(states[i].name))));
    };
    this.addBody(offerOnline(states.flatMap((state) => state.pictures)), many ? filter : "", list);
    return (/** @type {Answer | undefined} */ answer) => {
      choices.forEach(({ box }, state) => (box.checked = !!answer?.states.includes(state)));
      lacking.box.checked = !!answer?.lacking;
    };
  }

  /** @param {Curves} curves */
  measurementForm(curves) {
    const { unit, isSigned } = this.character, name = nameOf(this.character), lacking = this.lackingChoice();
    const usual = curves.error ? figure(curves.error) : curves.relativeError ? `${figure(100 * curves.relativeError)}%` : say("error");
    const common = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    const value = make("input", { ...common, placeholder: say("measure"), "aria-label": unit ? `${name} (${unit})` : name });
    const error = make("input", { ...common, placeholder: usual, inputmode: "decimal", "aria-label": say("errorOf", { name }) });
    // A phone's number pad has no minus sign.
    if (!isSigned) value.inputMode = "decimal";
    const problem = make("p", { class: "problem", role: "status" }), plot = make("div");
    /** @type {Answer | undefined} */
    let shown;
    value.oninput = error.oninput = () => {
      shown = undefined;
      problem.textContent = "";
      try {
        const measured = value.value.trim() && readMeasurement(this.content, this.character, value.value.trim(), error.value.trim());
        if (measured) shown = { character: this.index, states: [], lacking: false, measured };
      } catch (thrown) {
        if (!(thrown instanceof RangeError)) throw thrown;
        problem.textContent = `${say("notCounted")} ${thrown.message}`;
      }
      value.setAttribute("aria-invalid", String(!!problem.textContent));
      this.give(this.index, shown ?? null, true);
    };
    lacking.box.onchange = () =>
      this.give(this.index, lacking.box.checked ? { character: this.index, states: [], lacking: true } : null);
    const assumed = curves.assumptions.length
      ? make("details", { class: "quiet" }, make("summary", {}, say("assumed")), ...curves.assumptions.map((line) => make("p", { lang: "en" }, line)))
      : "";
    const inputs = make("div", { class: "measure" }, value, make("span", {}, "±"), error, unit);
    this.addBody(inputs, problem, lacking.row, plot);
    return (/** @type {Answer | undefined} */ answer, /** @type {Ranking} */ ranking) => {
      if (answer !== shown) {
        value.value = answer?.measured?.typed ?? "";
        error.value = answer?.measured?.typedError ?? "";
        problem.textContent = "";
        value.removeAttribute("aria-invalid");
        shown = answer;
      }
      lacking.box.checked = !!answer?.lacking;
      plot.replaceChildren(...(answer?.measured ? [plotOf(this.content, answer, ranking.order), assumed] : []));
    };
  }
}
