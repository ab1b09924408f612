// Notes and pictures. An online picture is a link, until the reader asks to see them all.

/** @type {(() => void)[]} */
const awaitingConsent = [];

/** Those that are online, or that found room in the page. @param {Picture[]} pictures */
const available = (pictures) => pictures.filter(({ link, number }) => link || byId(`data-picture-${number}`));

/** @param {Picture} picture @param {string} name */
function imageOf({ caption, link, number }, name) {
  const image = make("img", { alt: caption || name, loading: "lazy" });
  const load = () => Object.assign(image, { hidden: false, src: link ?? block(`picture-${number}`) });
  image.hidden = true;
  image.onerror = () => (image.hidden = true);
  if (link && !document.body.matches(".online")) awaitingConsent.push(load);
  else load();
  return image;
}

/** @param {Picture[]} pictures */
function offerOnline(pictures) {
  if (!pictures.some(({ link }) => link)) return "";
  return button({ class: "consent" }, () => {
    document.body.classList.add("online");
    for (const load of awaitingConsent.splice(0)) load();
  }, say("showOnline"));
}

/** It fills the screen, and a click magnifies it. @param {HTMLImageElement} thumbnail */
function enlarge({ src, alt }) {
  const image = make("img", { src, alt });
  image.onclick = () => image.classList.toggle("magnified");
  showDialog(alt, image, "zoom");
}

/** @param {Picture[]} pictures @param {string} name @param {boolean} isChoice a click then chooses, and does not enlarge */
function galleryOf(pictures, name, isChoice = false) {
  const figures = available(pictures).map((picture) => {
    const image = imageOf(picture, name), caption = isChoice && picture.caption === name ? "" : picture.caption;
    const link = picture.link ? outLink(picture.link, say("online", { caption: caption || say("picture") })) : "";
    if (!isChoice) image.onclick = () => enlarge(image);
    const zoom = button({ class: "zoom", "aria-label": `${say("enlarge")}: ${image.alt}` }, () => enlarge(image), "+");
    return make("figure", {}, link, image, zoom, make("figcaption", {}, caption));
  });
  return figures.length ? make("div", { class: "pictures" }, ...figures) : "";
}

/** @param {Illustrated} thing @param {string} name */
function notesOn({ notesHtml, pictures }, name) {
  const parts = [notesHtml && marked("div", notesHtml, "text"), galleryOf(pictures, name), offerOnline(pictures)];
  return parts.some(Boolean) ? make("div", { class: "notes" }, ...parts) : "";
}
