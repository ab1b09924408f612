// The list of characters. A phone shows either the list or one question.

const CHARACTERS_AT_ONCE = 40, FEW_CHARACTERS = 6;
/** A character that is expected to give fewer bits is not suggested. */
const WORTHWHILE = 0.02;

class CharacterList {
  /** @param {Content} content @param {Ranking} ranking @param {Answering} give */
  constructor(content, ranking, give) {
    this.content = content;
    this.ranking = ranking;
    this.give = give;
    /** @type {Advice[]} */
    this.advice = [];
    /** @type {number[]} */
    this.byWorth = [];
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
    /** On a phone: the one question in view, and those that were passed over. */
    this.asked = -1;
    /** @type {Set<number>} */
    this.skipped = new Set();
    this.showsIdle = false;

    const names = [...new Set(this.groupOf.values())].filter(Boolean);
    byId("group").append(...names.map((name) => make("option", { value: name }, name)));
    byId("group").hidden = names.length < 2;
    if (names.length < 2) byId("by-group-label").textContent = say("inOrder");
    field("by-group").checked = this.groupOf.size <= FEW_CHARACTERS;
    for (const id of ["search", "group", "best-first", "by-group"]) byId(id).oninput = () => this.fromTheTop();
    const more = () => {
      this.limit += CHARACTERS_AT_ONCE;
      this.render();
    };
    byId("more-characters").onclick = more;
    new IntersectionObserver(([entry]) => entry.isIntersecting && more()).observe(byId("more-characters"));
    byId("idle-characters").onclick = () => {
      this.showsIdle = true;
      this.render();
    };
    byId("list").onclick = () => this.browse();
    byId("next").onclick = () => {
      this.skipped.add(this.asked);
      this.clearFilters(["search"]);
      this.ask(-1);
    };
    PHONE.onchange = () => this.render();
  }

  /** @param {string[]} ids */
  clearFilters(ids = ["search", "group"]) {
    for (const id of ids) field(id).value = "";
  }

  /** New cards hold nothing that was typed for the last specimen. */
  restart() {
    this.cards.clear();
    this.skipped.clear();
    this.clearFilters();
    this.suggested = null;
    this.fromTheTop();
    this.ask(-1);
  }

  /** @param {Ranking} ranking */
  advise(ranking) {
    this.ranking = ranking;
    const all = advise(this.content.model, ranking);
    this.byWorth = all.map(({ character }) => character);
    this.advice = all.filter(({ bits }) => bits >= WORTHWHILE);
    byId("characters").setAttribute("aria-busy", "false");
    this.render();
  }

  /** Shows one question on a phone. @param {number} index -1 for the best that is left */
  ask(index) {
    this.asked = this.held = index;
    byId("asking").classList.add("single");
    this.render();
    byId("asking").scrollTop = 0;
  }

  browse() {
    byId("asking").classList.remove("single");
    this.fromTheTop();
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
      card.summary.onclick = (event) => {
        if (!PHONE.matches) return;
        event.preventDefault();
        this.ask(index);
      };
      return card;
    });
  }

  fromTheTop() {
    this.held = -1;
    this.trail.clear();
    this.limit = CHARACTERS_AT_ONCE;
    this.showsIdle = false;
    this.render();
    byId("asking").scrollTop = 0;
  }

  /** Brings a character up to be answered again. @param {number} index */
  reveal(index) {
    this.clearFilters();
    if (this.suggested === this.card(index)) this.suggested = null;
    this.listed = [index];
    this.trail.clear();
    this.card(index).element.open = true;
    this.ask(index);
    this.card(index).summary.focus();
    this.card(index).element.scrollIntoView();
  }

  /** @param {number} index */
  words(index) {
    return remembered(this.searchable, index, () => {
      const { name, tag, states } = this.content.characters[index];
      return folded([name + tag, this.groupOf.get(index), ...states.map((state) => state.name)].join(" "));
    });
  }

  wanted() {
    const { answers } = this.ranking, off = ruledOut(this.content.model, answers);
    for (const answer of answers) off.delete(answer.character);
    const query = field("search").value.trim(), matches = matcher(query), group = field("group").value;
    const bestFirst = field("best-first").checked;
    const first = [...answers.filter((one) => this.trail.has(one.character)), ...this.advice].map((one) => one.character);
    const found = [...new Set([...(bestFirst ? [...first, ...this.byWorth] : []), ...this.groupOf.keys()])]
      .filter((index) => this.groupOf.has(index) && !off.has(index) && (!query || matches(this.words(index))));
    let list = found.filter((index) => !group || this.groupOf.get(index) === group);
    const isElsewhere = !!query && !list.length && found.length > 0;
    if (isElsewhere) list = found;
    const useful = new Set([this.held, ...first]), all = list.length;
    if (bestFirst && !query && !this.showsIdle) list = list.filter((index) => useful.has(index));
    const idle = all - list.length;
    if (query && bestFirst) {
      const named = (/** @type {number} */ index) => Number(matches(folded(this.content.characters[index].name)));
      list.sort((a, b) => named(b) - named(a));
    }
    if (bestFirst && list.includes(this.held)) {
      list.splice(list.indexOf(this.held), 1);
      list.splice(Math.max(this.listed.indexOf(this.held), 0), 0, this.held);
    }
    return { list, idle, isElsewhere };
  }

  /** @returns {void} */
  render() {
    if (byId("characters").matches("[aria-busy=true]")) return; // the advice is on its way
    const bestFirst = field("best-first").checked, held = this.cards.get(this.held)?.element;
    const before = held?.isConnected ? held.getBoundingClientRect().top : null;
    const { list, idle, isElsewhere } = this.wanted(), advice = new Map(this.advice.map((one) => [one.character, one]));
    const isSingle = PHONE.matches && byId("asking").matches(".single");
    const isAnswered = (/** @type {number} */ index) => this.ranking.answers.some((one) => one.character === index);
    this.listed = list;
    this.limit = Math.max(this.limit, list.indexOf(this.held) + 1);
    let shown = list.slice(0, this.limit);
    if (isSingle) {
      const isOpen = (/** @type {number} */ index) => bestFirst ? advice.has(index) : !isAnswered(index);
      if (!list.includes(this.asked)) this.asked = this.held = list.find((index) => isOpen(index) && !this.skipped.has(index)) ?? -1;
      if (this.asked < 0 && field("group").value) { // the group is done, but others may not be
        this.clearFilters();
        return this.render();
      }
      shown = this.asked < 0 ? [] : [this.asked];
      for (const index of shown) this.card(index).element.open = true;
    } else if (this.groupOf.size > FEW_CHARACTERS && !PHONE.matches) {
      const next = shown.find((index) => index !== this.held && advice.has(index));
      this.suggest(shown.length === 1 ? shown[0] : bestFirst ? next : undefined);
    }
    arrange(byId("characters"), shown.flatMap((index, place) => {
      const card = this.card(index), group = this.groupOf.get(index);
      card.update(this.ranking, advice.get(index), this.advice[0]?.worth ?? 1);
      card.group.hidden = !bestFirst && !isElsewhere;
      const opens = card.group.hidden && group && group !== this.groupOf.get(shown[place - 1]);
      return opens ? [make("h3", {}, group), card.element] : [card.element];
    }));
    if (held?.isConnected && before !== null) byId("asking").scrollTop += held.getBoundingClientRect().top - before;
    const note = isElsewhere ? "elsewhere" : field("search").value.trim() ? !list.length && "noMatch"
      : isSingle ? !shown.length && "noQuestion" : !list.some((index) => advice.has(index)) && idle && "noAdvice";
    byId("characters-note").textContent = note ? say(note) : "";
    byId("next").textContent = say(isAnswered(this.asked) ? "next" : "skip");
    byId("next").classList.toggle("primary", isAnswered(this.asked));
    byId("next").hidden = this.asked < 0;
    offerMore("more-characters", isSingle ? 0 : list.length - shown.length);
    offerMore("idle-characters", isSingle || list.length > shown.length ? 0 : idle, "showIdle");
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
