// The address holds the answers and the place in the page, so that reloading and Back both work.

const PLACES = /** @type {const} */ (["view", "key", "path"]);
const here = { answers: "", view: "", key: "", path: "" };

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  for (const name of PLACES) {
    here[name] = fields.get(`*${name}`) ?? "";
    fields.delete(`*${name}`);
  }
  here.answers = fields.toString();
}

/** @param {Partial<typeof here>} changes @param {boolean} inPlace whether Back passes over the last address
 * @param {string | null} dialog the id of one that Back is to close */
function moveTo(changes, inPlace = false, dialog = null) {
  Object.assign(here, changes);
  const fields = new URLSearchParams(here.answers);
  for (const name of PLACES) if (here[name]) fields.append(`*${name}`, here[name]);
  const isStill = !dialog && (history.state || String(fields) === location.hash.slice(1));
  try {
    history[inPlace || isStill ? "replaceState" : "pushState"](dialog, "", `#${fields}`);
  } catch {
    // Some viewers of attachments have no address to change.
  }
}

/** To be passed on, so without the folders of a file on disk. */
const publicAddress = () => (location.protocol === "file:" ? location.pathname.split("/").at(-1) + location.hash : location.href);
