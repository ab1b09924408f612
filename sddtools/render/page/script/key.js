// The printed keys, followed by clicking. A phone shows one couplet at a time.

const LABELS_IN_THE_BAR = 3;

/** @typedef {PrintedKey["rows"][number] & {element: HTMLElement, label: string, text: string}} KeyRow */

class KeyView {
  /** @param {Content} content */
  constructor(content) {
    this.content = content;
    this.number = -1;
    /** @type {KeyRow[]} */
    this.rows = [];
    /** The leads that were taken. @type {KeyRow[]} */
    this.trail = [];
    const choice = field("which-key");
    choice.append(...content.keys.map((title, number) =>
      make("option", { value: String(number) }, title ? say("authorsKey", { title }) : say("builtKey"))));
    choice.hidden = content.keys.length < 2;
    choice.oninput = () => this.go([], Number(choice.value));
    byId("key-back").onclick = () => this.go(this.trail.slice(0, -1));
    byId("key-start").onclick = () => this.go([]);
    byId("trail").onclick = () => this.showTrail();
    byId("index").hidden = !!content.model;
    byId("index").onclick = () => showIndex(content);
  }

  /** @param {KeyRow[]} trail */
  go(trail, number = this.number) {
    moveTo({ key: number ? String(number) : "", path: trail.map((row) => row.label).join(".") });
    return this.show();
  }

  /** Shows the key and the place that the address names. */
  async show() {
    const number = Number(here.key) in this.content.keys ? Number(here.key) : 0, key = await unpack(`key-${number}`);
    if (number !== this.number) this.build(key);
    field("which-key").value = String((this.number = number));
    const labels = here.path.split(".");
    this.trail = labels.flatMap((label) => this.rows.find((row) => row.lead && row.label === label) ?? []);
    const last = this.trail.at(-1), couplet = last ? last.lead?.goto ?? last.couplet : 0;
    for (const row of this.rows) {
      row.element.classList.toggle("taken", this.trail.includes(row));
      row.element.classList.toggle("current", row.couplet === couplet);
    }
    const recent = [...(this.trail.length > LABELS_IN_THE_BAR ? ["…"] : []), ...labels.slice(-LABELS_IN_THE_BAR)];
    byId("trail").textContent = last ? `${say("path")}: ${recent.join(" › ")}` : say("chooseLead");
    for (const id of ["trail", "key-back", "key-start"]) enable(id, last);
    const current = this.rows.find((row) => row.couplet === couplet)?.element;
    if (!document.activeElement?.matches("[role=tab], select")) current?.focus({ preventScroll: true });
    if (last && !PHONE.matches) current?.scrollIntoView();
    else byId("key").scrollTop = 0;
  }

  /** @param {PrintedKey} key */
  build({ html, rows }) {
    byId("couplets").innerHTML = html;
    for (const back of byId("couplets").querySelectorAll(".no b:not(:last-child)")) back.after(make("wbr"));
    const elements = /** @type {NodeListOf<HTMLElement>} */ (byId("couplets").querySelectorAll(".lead"));
    this.rows = rows.map((row, place) => {
      const element = elements[place], words = (/** @type {string} */ part) => element.querySelector(part)?.textContent ?? "";
      return { ...row, element, label: words(".no b"), text: words(".text") };
    });
    for (const row of this.rows) this.activate(row);
    byId("key-online").replaceChildren(offerOnline(rows.flatMap((row) => row.lead?.pictures ?? [])));
  }

  /** @param {KeyRow} row */
  activate(row) {
    const { element, lead } = row, end = element.querySelector(".end"), onward = end?.querySelector("a");
    if (lead?.names.length) {
      const names = lead.names.map(([html, taxon]) => taxon === null ? marked("span", html) : make("span", {},
        button({ class: "bare" }, () => this.take(row, taxon), marked("span", html)), otherNames(this.content.taxa[taxon], "")));
      end?.replaceChildren(...[...names, ...(onward ? [onward] : [])].flatMap((part, i) => (i ? ["; ", part] : [part])));
    }
    if (lead) element.append(galleryOf(lead.pictures, row.text, true));
    element.classList.toggle("choice", !!lead);
    element.tabIndex = lead && !element.querySelector(".end :is(a, button)") ? 0 : -1;
    element.onkeydown = (event) => event.key === "Enter" && event.target === element ? element.click() : undefined;
    element.onclick = (event) => {
      const target = /** @type {Element} */ (event.target), back = target.closest(".no a");
      if (target.closest("button, .pictures a")) return;
      event.preventDefault();
      if (back) return this.returnTo(document.getElementById(back.getAttribute("href")?.slice(1) ?? ""), row);
      if (!lead || (!target.closest("a") && getSelection()?.toString())) return;
      this.take(row, lead.goto === null && lead.names.length === 1 ? lead.names[0][1] : null);
    };
  }

  /** The trail as far as a couplet, or all of it if it has not been there. @param {number | undefined} couplet */
  before(couplet) {
    const place = this.trail.findIndex((row) => row.couplet === couplet);
    return place < 0 ? this.trail : this.trail.slice(0, place);
  }

  /** A lead that the trail does not reach starts a new one. @param {KeyRow} row @param {number | null} taxon to open */
  async take(row, taxon) {
    const before = this.before(row.couplet);
    await this.go([...(before.at(-1)?.lead?.goto === row.couplet ? before : []), row]);
    if (taxon !== null) showAccount(this.content, taxon);
  }

  /** Follows the number in brackets. @param {Element | null} element @param {KeyRow} from */
  returnTo(element, from) {
    const couplet = this.rows.find((row) => row.element === element)?.couplet, before = this.before(couplet);
    const way = this.rows.find((row) => row.lead?.goto === couplet && row.couplet !== from.couplet);
    this.go(before !== this.trail ? before : way && couplet ? [way] : []);
  }

  showTrail() {
    if (!this.trail.length) return;
    const steps = this.trail.map((row, place) => make("li", {}, button({ class: "bare" }, () => {
      dialogNamed("dialog").close();
      this.go(this.trail.slice(0, place));
    }, make("b", {}, row.label), ` ${row.text}`)));
    const named = this.trail.at(-1)?.lead?.names.map(([html]) => marked("span", html).textContent ?? "") ?? [];
    const copy = () => copyResult(this.content, [...steps.map((step) => step.textContent ?? ""), "", ...named]);
    showDialog(say("path"), make("div", {}, make("ul", { class: "steps" }, ...steps), button({}, copy, say("copy"))));
  }
}

/** Where there is no ranking, this is the way to a taxon by its name. @param {Content} content */
function showIndex(content) {
  const search = make("input", { type: "search", placeholder: say("findTaxon"), "aria-label": say("findTaxon") });
  const list = make("ul", { class: "steps" }), words = content.taxa.map(searchWords);
  const order = [...words.keys()].sort((a, b) => (words[a] < words[b] ? -1 : 1));
  const update = () => {
    const matches = matcher(search.value);
    list.replaceChildren(...order.filter((taxon) => matches(words[taxon])).map((taxon) =>
      make("li", {}, button({ class: "bare" }, () => showAccount(content, taxon),
        marked("span", content.taxa[taxon].nameHtml), otherNames(content.taxa[taxon], search.value)))));
  };
  search.oninput = update;
  update();
  showDialog(say("taxa"), make("div", {}, search, list));
  search.focus();
}
