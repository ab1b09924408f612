// Answers as they are worded, and as they are kept in the address.

const LACKING = "-", BEFORE_ERROR = "|";

/** @param {Character} character */
const nameOf = ({ name, tag }) => name + tag;

/** @param {number} number @param {number} [digits] */
const figure = (number, digits = 6) => String(Number(number.toPrecision(digits)));

/** @param {Character} character @param {Answer} answer */
function answerWords(character, { states, lacking, measured }) {
  if (measured) {
    const error = measured.error ? ` ± ${figure(measured.error, 4)}` : "";
    return `${figure(measured.value)}${error} ${character.unit}`.trim();
  }
  return [...states.map((state) => character.states[state].brief), ...(lacking ? [say("inapplicable")] : [])].join(` ${say("or")} `);
}

/** By ids, so that it outlives a reordering of the data. @param {Content} content @param {Answer[]} answers */
function addressOf({ characters }, answers) {
  const fields = new URLSearchParams();
  for (const { character, states, lacking, measured } of answers) {
    const own = characters[character];
    for (const state of states) fields.append(own.id, own.states[state].id);
    if (lacking) fields.append(own.id, LACKING);
    if (measured) fields.append(own.id, [measured.typed, measured.typedError].filter(Boolean).join(BEFORE_ERROR));
  }
  return fields.toString();
}

/** An answer that cannot be read whole is listed as lost. @param {Content} content @param {string} address */
function answersAt(content, address) {
  const { characters, model } = content, fields = new URLSearchParams(address);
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
        const [typed, error] = values.join("; ").split(BEFORE_ERROR);
        answers.push({ character, states: [], lacking, measured: readMeasurement(content, own, typed, error) });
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
