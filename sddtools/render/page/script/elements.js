// Making elements. Strings become text; only markup that Python has escaped goes through `marked`.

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
function bareButton(attributes, act, ...children) {
  const button = make("button", { class: "bare", ...attributes }, ...children);
  button.onclick = act;
  return button;
}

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
function offerMore(id, left) {
  byId(id).hidden = left <= 0;
  byId(id).textContent = `Show more (${left.toLocaleString("en")} left)`;
}

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** A test of folded text for every word of a query. @param {string} query */
function matcher(query) {
  const words = folded(query).split(/\s+/);
  return (/** @type {string} */ text) => words.every((word) => text.includes(word));
}

/** @param {Node | string} title @param {Node} body */
function showDialog(title, body) {
  byId("dialog-title").replaceChildren(title);
  byId("dialog-body").replaceChildren(body);
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

/** @param {Illustrated} thing @param {string} name */
function notesOn({ notesHtml, pictures }, name) {
  const shown = pictures.map(({ caption, link, number }, i) => {
    if (link) {
      const words = caption || (pictures.length > 1 ? `Picture ${i + 1}` : "Picture");
      return make("a", { href: link, target: "_blank", rel: "noopener noreferrer" }, `${words} (online)`);
    }
    const image = () => make("img", { src: block(`picture-${number}`), alt: caption || name });
    return bareButton({ title: "Enlarge" }, () => showDialog(caption || name, image()), image(), caption);
  });
  const parts = notesHtml ? [marked("div", notesHtml, "text")] : [];
  if (shown.length) parts.push(make("div", { class: "pictures" }, ...shown));
  return parts.length ? make("div", { class: "notes" }, ...parts) : "";
}
