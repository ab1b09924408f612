// Starting up: the tabs, the theme and the credits.

/** @type {KeyView | undefined} */
let keyView;

const tabs = () => ["identify", "key", "about"].filter((name) => !byId(`tab-${name}`).hidden);

/** "taxa" is the half of the first tab that a phone shows apart. @param {string} view */
function showView(view, inPlace = false) {
  const names = tabs(), isTaxa = view === "taxa" && names[0] === "identify", chosen = names.includes(view) ? view : names[0];
  moveTo({ view: isTaxa ? view : chosen === names[0] ? "" : chosen }, inPlace);
  for (const name of names) {
    byId(name).hidden = name !== chosen;
    byId(`tab-${name}`).setAttribute("aria-selected", String(name === chosen));
    byId(`tab-${name}`).tabIndex = name === chosen ? 0 : -1;
  }
  byId("identify").classList.toggle("flipped", isTaxa);
  byId("flip").textContent = say(isTaxa ? "characters" : "taxa");
  return chosen === "key" ? keyView?.show() : undefined;
}

/** @param {Content} content */
function setUpTabs(content) {
  byId("tab-identify").hidden = !content.model;
  byId("tab-key").hidden = !content.keys.length;
  const names = tabs();
  names.forEach((name, place) => {
    byId(`tab-${name}`).onclick = () => showView(name);
    byId(`tab-${name}`).onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      const next = names[(place + step + names.length) % names.length];
      byId(`tab-${next}`).focus();
      showView(next);
    };
  });
  byId("tabs").hidden = false;
}

/** The device's own, unless the reader has chosen the other. */
function setUpTheme() {
  const device = matchMedia("(prefers-color-scheme: dark)"), root = document.documentElement;
  /** @param {boolean} isDark */
  const apply = (isDark) => byId("theme").setAttribute("aria-pressed", String(root.classList.toggle("dark", isDark)));
  device.onchange = () => apply(device.matches);
  apply(device.matches);
  byId("theme").onclick = () => apply(!root.matches(".dark"));
  try {
    if (sessionStorage.theme) apply(sessionStorage.theme === "dark");
    byId("theme").addEventListener("click", () => (sessionStorage.theme = root.matches(".dark") ? "dark" : "light"));
  } catch {
    // Where storage is forbidden, the choice lasts until the page is reloaded.
  }
}

/** @param {Content} content */
function showAbout(content) {
  byId("notes").append(notesOn(content.about, document.title));
  byId("credits").append(...content.about.credits.flatMap(([heading, words]) =>
    [make("dt", {}, say(heading)), make("dd", {}, /^https?:\/\/\S+$/.test(words) ? outLink(words, words) : words)]));
  for (const line of document.querySelectorAll(".credit")) line.textContent = creditLine(content);
  byId("help").hidden = !content.model;
}

async function start() {
  setUpTheme();
  /** @type {Content} */
  const content = await unpack("content");
  Object.assign(WORDS, content.words);
  readAddress();
  showAbout(content);
  setUpTabs(content);
  keyView = new KeyView(content);
  const session = content.model && new Session(content);
  addEventListener("popstate", () => {
    const before = JSON.stringify(here);
    ["zoom", "dialog"].map(dialogNamed).find((dialog) => dialog.open)?.close();
    readAddress();
    if (JSON.stringify(here) === before) return;
    session?.restore();
    showView(here.view, true);
  });
  await showView(here.view, true);
  byId("loading").hidden = true;
}

start().catch((error) => {
  byId("loading").textContent = `${byId("loading").dataset.failure} (${error})`;
});
