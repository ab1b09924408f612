// Reading a typed measurement, as identify/observations.py does.

const NUMBER = String.raw`[-+]?(?:\d+ \d+[/⁄]\d+|\d+⁄\d+|(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?)`;
const QUANTITY = String.raw`(${NUMBER})\s*([\p{L}°%‰/][^±]*?)??`;
const RANGE = new RegExp(String.raw`^${QUANTITY}(?:\s*(?:-|to)\s*${QUANTITY})?$`, "u");
const ABOUT = /^(?:circa|ca|c|approx|approximately|about|[~≈±])\.?\s*/;
const EXTREME = /\([\d.,\s]+-\s*\)|\(\s*-[\d.,\s]+\)/g;

/** Raised figures are left, or 2² would become 22. @param {string} typed */
function tidied(typed) {
  const plain = typed.replace(/[¼-¾⅐-⅞]/g, " $&").replace(/[^²³¹º˚]/gu, (letter) => letter.normalize("NFKC"));
  return plain.toLowerCase().replace(/[º˚]/g, "°").replace(/[−–—]/g, "-").replace(/\+\/?-/g, "±").replace(/\s+/g, " ").trim();
}

/** @param {string} digits */
function numberIn(digits) {
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(digits)) {
    throw new RangeError(say("ambiguous", { one: digits.replace(",", ""), other: digits.replace(",", ".") }));
  }
  const [, sign, whole = 0, above, below] = /^([-+]?)(?:(\d+) )?(\d+)[/⁄](\d+)$/.exec(digits) ?? [];
  if (!below) return Number(digits.replace(",", "."));
  if (Number(above) >= Number(below)) throw new RangeError(say("unreadable"));
  return (sign === "-" ? -1 : 1) * (Number(whole) + Number(above) / Number(below));
}

/** The size of a typed unit in the character's own. @param {Content} content @param {Character} character */
function factorOf({ units }, { unit: own }, typed = "") {
  const key = (/** @type {string} */ unit) => unit.normalize("NFKC").toLowerCase().replace(/[.^]/g, "").trim();
  const factor = new Map(units).get(own)?.find(([name]) => key(name) === key(typed))?.[1];
  if (typed && !factor) throw new RangeError(/\d/.test(typed) ? say("unreadable") : say(own ? "wrongUnit" : "noUnit", { typed, unit: own }));
  return factor ?? 1;
}

/** A number or a range: its figures, each with any unit. @param {string} text */
function quantitiesIn(text) {
  const found = RANGE.exec(text.replace(EXTREME, "").trim());
  if (!found) throw new RangeError(say("unreadable"));
  return [1, 3].flatMap((i) => (found[i] ? [{ number: numberIn(found[i]), unit: found[i + 1] }] : []));
}

/** The box for the error is marked with the character's unit, whatever the value is typed in.
 * Throws a RangeError that says what is wrong.
 * @param {Content} content @param {Character} character @param {string} typed @returns {Measured} */
function readMeasurement(content, character, typed, typedError = "") {
  const factor = (/** @type {string | undefined} */ unit) => factorOf(content, character, unit);
  const isShare = (/** @type {string | undefined} */ unit) =>
    unit === "%" && !new Map(content.units).get(character.unit)?.some(([name, size]) => name === "%" && size === 1);
  /** @param {string} text */
  const errorIn = (text) => {
    const [error, ...more] = quantitiesIn(text);
    if (more.length || error.number < 0) throw new RangeError(say("unreadable"));
    return error;
  };
  const boxed = typedError.trim() ? errorIn(tidied(typedError).replace(/^±/, "")) : undefined;
  const repeats = tidied(typed).split(/;|, /).map((part) => part.trim()).filter(Boolean).map((part) => {
    const [figures, spread, ...more] = part.replace(ABOUT, "").split("±");
    if (more.length || (boxed && spread !== undefined)) throw new RangeError(say("unreadable"));
    const ends = quantitiesIn(figures), error = spread === undefined ? boxed : errorIn(spread);
    const unit = ends.at(-1)?.unit ?? (boxed || isShare(error?.unit) ? undefined : error?.unit);
    return { ends, error, unit, isRough: ABOUT.test(part) };
  });
  if (!repeats.length) throw new RangeError(say("unreadable"));
  const intervals = repeats.map(({ ends, error, unit = repeats.at(-1)?.unit, isRough }) => {
    const [low, high = low] = ends.map((end) => end.number * factor(end.unit ?? unit)), centre = (low + high) / 2;
    if (high < low) throw new RangeError(say("descending"));
    if (centre < 0 && !character.isSigned) throw new RangeError(say("negative"));
    if (!error) return [centre, isRough && ends.length === 1 ? Math.abs(centre) / 10 : (high - low) / 2];
    const size = isShare(error.unit) ? Math.abs(centre) / 100 : factor(error.unit ?? (boxed ? "" : unit));
    return [centre, (high - low) / 2 + error.number * size];
  });
  if (!intervals.flat().every((x) => Math.abs(x) < content.model.largest)) throw new RangeError(say("tooLarge"));
  const [value, error] = [0, 1].map((i) => sum(intervals.map((pair) => pair[i])) / intervals.length);
  return { typed, typedError, value, error };
}
