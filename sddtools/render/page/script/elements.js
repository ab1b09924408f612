// Making elements. Strings become text; only markup that Python has escaped goes through `marked`.

/** The page's own words, from words.py. @type {Record<string, string>} */
const WORDS = {};
const PHONE = matchMedia("screen and (max-width: 52rem)");

/** @param {string} name @param {Record<string, string | number>} slots */
const say = (name, slots = {}) => WORDS[name].replace(/\{(\w+)\}/g, (_, slot) => slots[slot].toLocaleString(document.documentElement.lang));

/** @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children */
function make(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @template {Element} E
 * @param {E} element @param {Record<string, string>} attributes @param {(Node | string)[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {"span" | "div"} tag @param {string} html @param {string} [className] */
function marked(tag, html, className = "") {
  const element = make(tag, { class: className, lang: document.body.dataset.language ?? "" });
  element.innerHTML = html;
  return element;
}

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {Record<string, string>} attributes @param {() => void} act @param {(Node | string)[]} children */
function button(attributes, act, ...children) {
  const made = make("button", attributes, ...children);
  made.onclick = act;
  return made;
}

/** @param {string} href @param {string} words */
const outLink = (href, words) => make("a", { href, target: "_blank", rel: "noopener noreferrer" }, words);

/** Unlike `disabled`, this leaves the keyboard's focus where it is. @param {string} id @param {unknown} enabled */
function enable(id, enabled) {
  byId(id).setAttribute("aria-disabled", String(!enabled));
}

/** Shows these children without moving the one that has the focus, which would lose it.
 * @param {HTMLElement} parent @param {HTMLElement[]} children */
function arrange(parent, children) {
  const place = children.findIndex((child) => child.contains(document.activeElement));
  if (place < 0) return parent.replaceChildren(...children);
  for (const child of [...parent.children]) if (child !== children[place]) child.remove();
  children[place].before(...children.slice(0, place));
  children[place].after(...children.slice(place + 1));
}

/** @param {string} id @param {number} left */
function offerMore(id, left, words = "showMore") {
  byId(id).hidden = left <= 0;
  byId(id).textContent = say(words, { count: left });
}

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** A test of folded text for every word of a query. @param {string} query */
function matcher(query) {
  const words = folded(query).split(/\s+/);
  return (/** @type {string} */ text) => words.every((word) => text.includes(word));
}

/** @param {string} id */
const dialogNamed = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {Node | string} title @param {Node} body */
function showDialog(title, body, id = "dialog") {
  const dialog = dialogNamed(id);
  byId(`${id}-title`).replaceChildren(title);
  byId(`${id}-body`).replaceChildren(body);
  dialog.oncancel = byId(`${id}-close`).onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (history.state === id && history.length > 1) history.back(); // which closes it
    else dialog.close();
  };
  if (!dialog.open) {
    moveTo({}, false, id);
    dialog.showModal();
  }
  dialog.scrollTop = 0;
}

/** The text is shown too, as a browser may refuse the clipboard. @param {Content} content @param {string[]} lines */
async function copyResult(content, lines) {
  const text = [document.title, "", ...lines, "", creditLine(content), publicAddress()].join("\n").replace(/\n{3,}/g, "\n\n");
  const box = make("textarea", { readonly: "", rows: "14", "aria-label": say("results") }, text), said = make("p", { role: "status" });
  showDialog(say("results"), make("div", {}, said, box));
  box.select();
  try {
    await navigator.clipboard.writeText(text);
    said.textContent = say("copied");
  } catch {
    said.textContent = say("copyByHand");
  }
}

/** @param {Content} content */
const creditLine = ({ about }) => about.credits.map(([heading, words]) => `${say(heading)}: ${words}`).join(" · ");
