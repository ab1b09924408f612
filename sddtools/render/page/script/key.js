// The printed key, followed by clicking.

/** @param {Content} content */
async function openKey(content) {
  const couplets = byId("couplets");
  couplets.innerHTML = await unpack("key");
  /** @type {Map<string, number>} */
  const named = new Map();
  content.taxa.forEach(({ name }, taxon) => named.set(name, named.has(name) ? -1 : taxon));
  for (const end of couplets.querySelectorAll(".end")) linkNames(end, named);
  for (const back of couplets.querySelectorAll(".no b:not(:last-child)")) back.after(make("wbr"));
  const first = couplets.querySelector(".lead");
  /** @type {{lead: Element, next: Element}[]} */
  let trail = [];

  const show = (move = true) => {
    for (const row of couplets.querySelectorAll(".current, .taken")) row.classList.remove("current", "taken");
    for (const { lead } of trail) lead.classList.add("taken");
    const current = trail.at(-1)?.next ?? first;
    for (const row of current ? leadsOf(current) : []) row.classList.add("current");
    const labels = trail.map(({ lead }) => lead.querySelector(".no b")?.textContent);
    byId("trail").textContent = trail.length ? `Your path: ${labels.join(" › ")}` : "Choose the lead that fits your specimen.";
    for (const id of ["key-back", "key-start"]) enable(id, trail.length);
    if (!move || !(current instanceof HTMLElement)) return;
    current.tabIndex = -1;
    current.focus({ preventScroll: true });
    current.scrollIntoView();
  };

  couplets.onclick = async (event) => {
    const target = /** @type {Element} */ (event.target), lead = target.closest(".lead");
    event.preventDefault(); // the address belongs to the answers
    if (!lead || (!target.closest("a, button") && getSelection()?.toString())) return;
    const ends = lead.querySelectorAll(".end a, .end button");
    const chosen = target.closest("a, button") ?? (ends.length === 1 ? ends[0] : null);
    if (chosen instanceof HTMLButtonElement) {
      const taxon = Number(chosen.value);
      return showDialog(marked("span", content.taxa[taxon].nameHtml), await accountOf(content, taxon));
    }
    const following = lead.nextElementSibling; // in an indented key, a lead runs on into the next couplet
    const nested = !lead.querySelector(".end") && lead.matches(".keep") && following?.id ? following : null;
    const next = chosen instanceof HTMLAnchorElement ? document.getElementById(chosen.hash.slice(1)) : nested;
    if (!next) return;
    const backTo = chosen?.closest(".no") ? next : lead;
    const earlier = trail.findIndex((step) => leadsOf(step.lead).includes(backTo));
    if (earlier >= 0) trail = trail.slice(0, earlier);
    if (backTo === lead || (earlier < 0 && next !== first)) trail.push({ lead, next });
    show();
  };
  byId("key-back").onclick = () => show(!!trail.pop());
  byId("key-start").onclick = () => show(!!trail.splice(0));
  show(false);
}

/** The rows of the couplet that a row belongs to. @param {Element} row */
function leadsOf(row) {
  const number = (/** @type {Element} */ lead) => parseInt(lead.textContent ?? "");
  const own = number(row);
  return [...(row.parentElement?.children ?? [])].filter((lead) => number(lead) === own);
}

/** Turns the names at the end of a lead into buttons, keeping their italics.
 * @param {Element} end @param {Map<string, number>} named */
function linkNames(end, named) {
  const text = end.textContent ?? "", separator = text.includes("; ") ? "; " : ", ";
  let start = 0;
  for (const name of named.has(text) ? [text] : text.split(separator)) {
    const taxon = named.get(name) ?? -1;
    if (taxon >= 0) {
      const range = new Range(), walker = document.createTreeWalker(end, NodeFilter.SHOW_TEXT);
      for (let at = 0, stop = start + name.length; at < stop && walker.nextNode(); ) {
        const node = /** @type {Text} */ (walker.currentNode);
        if (at <= start) range.setStart(node, Math.min(start - at, node.length));
        range.setEnd(node, Math.min(stop - at, node.length));
        at += node.length;
      }
      range.insertNode(make("button", { class: "bare", value: String(taxon) }, range.extractContents()));
    }
    start += name.length + separator.length;
  }
}
