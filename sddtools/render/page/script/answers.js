// Answers as they are typed, worded, and kept in the address.

const NUMBER = String.raw`(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?`;
const MEASUREMENT = new RegExp(
  String.raw`^([-+]?${NUMBER})\s*(?:(?:[-–—]|to)\s*(-?${NUMBER}))?\s*([^±\d.,][^±]*?)?\s*(?:±\s*(${NUMBER})\s*(\D+)?)?$`);
const LACKING = "-";

/** Throws a RangeError that says what is wrong.
 * @param {Model} model @param {Character} character @param {string} typed @returns {Measured} */
function readMeasurement(model, character, typed) {
  /** @param {string} digits */
  const number = (digits) => {
    if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(digits)) {
      throw new RangeError(`Is that ${digits.replace(",", "")} or ${digits.replace(",", ".")}? Type one of them.`);
    }
    return Number(digits.replace(",", "."));
  };
  const text = typed.replace(/[^²³¹]/gu, (letter) => letter.normalize("NFKC")).replaceAll("−", "-").replace(/\+\/?-/g, "±");
  const repeats = text.split(/;|,\s/).filter((part) => part.trim()).map((part) => MEASUREMENT.exec(part.trim()));
  const last = repeats.at(-1);
  const intervals = (last ? repeats : [null]).map((found) => {
    if (!found) throw new RangeError("Type a number such as 7.5, a range such as 6-9, or repeats such as 7; 8.");
    const unit = found[3] ?? found[5] ?? last?.[3] ?? last?.[5];
    if (found[5] && found[5] !== unit) throw new RangeError("Give the value and its error in the same unit.");
    const factor = unit ? character.conversions.find(([name]) => name.normalize("NFKC") === unit.normalize("NFKC"))?.[1] : 1;
    if (!factor) throw new RangeError(`“${unit}” is not a unit for this. Type ${character.unit ? `it in ${character.unit}` : "a number alone"}.`);
    const low = number(found[1]), high = number(found[2] ?? found[1]);
    if (high < low) throw new RangeError("Put the smaller number first.");
    const error = (high - low) / 2 + number(found[4] ?? last?.[4] ?? "0");
    return [((low + high) / 2) * factor, error * factor];
  });
  if (!intervals.flat().every((x) => Math.abs(x) < model.largest)) throw new RangeError("That is too large.");
  const [value, error] = [0, 1].map((i) => sum(intervals.map((pair) => pair[i])) / intervals.length);
  return { typed, value, error };
}

/** @param {number} number @param {number} [digits] */
const figure = (number, digits = 6) => String(Number(number.toPrecision(digits)));

/** @param {Character} character @param {Answer} answer */
function answerWords(character, { states, lacking, measured }) {
  if (measured) {
    const error = measured.error ? ` ± ${figure(measured.error, 4)}` : "";
    return `${figure(measured.value)}${error} ${character.unit}`.trim();
  }
  return [...states.map((state) => character.states[state].brief), ...(lacking ? ["inapplicable"] : [])].join(" or ");
}

/** By ids, so that it outlives a reordering of the data. @param {Content} content @param {Answer[]} answers */
function addressOf({ characters }, answers) {
  const fields = new URLSearchParams();
  for (const { character, states, lacking, measured } of answers) {
    const own = characters[character];
    for (const state of states) fields.append(own.id, own.states[state].id);
    if (lacking) fields.append(own.id, LACKING);
    if (measured) fields.append(own.id, measured.typed);
  }
  return fields.toString();
}

/** An answer that cannot be read whole is listed as lost. @param {Content} content @param {string} address */
function answersAt({ characters, model }, address) {
  const fields = new URLSearchParams(address);
  /** @type {Answer[]} */
  const answers = [];
  const lost = [];
  for (const id of new Set(fields.keys())) {
    const character = characters.findIndex((one) => one?.id === id), own = characters[character];
    const values = [...new Set(fields.getAll(id))].filter((value) => value !== LACKING);
    const lacking = fields.getAll(id).includes(LACKING);
    try {
      if (!own) throw new RangeError();
      if (model.columns[character].curves && !lacking) {
        answers.push({ character, states: [], lacking, measured: readMeasurement(model, own, values.join("; ")) });
        continue;
      }
      const states = values.map((value) => own.states.findIndex((state) => state.id === value));
      if (states.includes(-1)) throw new RangeError();
      answers.push({ character, states: states.sort((a, b) => a - b), lacking });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      lost.push(own?.name ?? id);
    }
  }
  return { answers, lost };
}
