// Several measurements together, as identify/measurements.py and identify/sizes.py take them.

/** The answers, and the ratios that follow from them. @param {Model} model @param {Answer[]} answers */
function withRatios(model, answers) {
  const given = new Map(answers.map((answer) => [answer.character, answer.measured?.value]));
  const ratios = model.ratios.flatMap(([character, above, below, factor]) => {
    const top = given.get(above), bottom = given.get(below);
    if (given.has(character) || top === undefined || !bottom || Math.abs(top / bottom) >= model.largest) return [];
    return [{ character, states: [], lacking: false, measured: { typed: "", typedError: "", value: (factor * top) / bottom, error: 0 } }];
  });
  return [...answers, ...ratios];
}

/** @param {Model} model @param {Answer[]} answers */
const readingsOf = (model, answers) => answers.flatMap((answer) => readingOf(model, answer) ?? []);

/** Those whose correlations are known from specimens, if there are several. @param {Model} model @param {Answer[]} measured */
function joinedOf(model, measured) {
  const together = measured.filter((answer) => model.joint?.characters.includes(answer.character));
  return together.length > 1 ? together : [];
}

/** By taxon, tempered. @param {Model} model @param {Answer[]} measured */
function measuredLogs(model, measured) {
  const together = joinedOf(model, measured), logs = summedLogs(model, measured, together);
  const share = together.length && model.joint ? model.joint.share : 1;
  if (share === 1) return logs;
  return summedLogs(model, measured, []).map((log, taxon) => share * logs[taxon] + (1 - share) * log);
}

/** @param {Model} model @param {Answer[]} measured @param {Answer[]} together */
function summedLogs(model, measured, together) {
  const alone = measured.filter((answer) => !together.includes(answer));
  const each = alone.map((answer) => answerLogs(model, answer));
  const total = each.reduce(addTo, new Float64Array(model.logPrior.length));
  if (alone.length > 1) addTo(total, sizeGains(model, readingsOf(model, alone), each));
  if (model.joint && together.length) addTo(total, jointLogs(model, model.joint, readingsOf(model, together)));
  const sources = alone.length + Math.min(together.length, 1);
  return total.map((log) => log / (1 + model.tempering * Math.max(sources - 1, 0)));
}

/** Whether a taxon's curve may follow the specimen's size. @param {Reading} reading @param {number} taxon */
const grows = ({ curves }, taxon) => !!curves.grows[placeIn(curves, taxon)];

/** From a taxon whose measurements all have one correlation.
 * @param {Reading[]} readings @param {number} taxon @param {number} correlation @param {boolean} withAllowance */
function sizedDistance(readings, taxon, correlation, withAllowance) {
  let squares = 0, shared = 0, strength = 1, logDeterminant = 0;
  for (const { curves, value, givenError } of readings.filter((reading) => grows(reading, taxon))) {
    const place = placeIn(curves, taxon), at = curves.location[curves.starts[place]];
    const scale = curves.scale[curves.starts[place]] * (withAllowance ? 1 : curves.narrowing[place]);
    const error = givenError || curves.error + Math.abs(at) * curves.relativeError;
    const own = (1 - correlation) * scale ** 2 + error ** 2 / 3, loading = scale * Math.sqrt(correlation);
    squares += (value - at) ** 2 / own;
    shared += ((value - at) * loading) / own;
    strength += loading ** 2 / own;
    logDeterminant += Math.log(own);
  }
  return { squared: Math.max(squares - shared ** 2 / strength, 0), logDeterminant: logDeterminant + Math.log(strength) };
}

/** By taxon: what allowing for a specimen that is large or small all over adds to `each`.
 * @param {Model} model @param {Reading[]} readings @param {Float64Array[]} each */
function sizeGains(model, readings, each) {
  const { models, independent, degrees, logHeights } = model.sizes;
  return model.logPrior.map((_, taxon) => {
    const own = each.filter((_, i) => grows(readings[i], taxon)).map((logs) => logs[taxon]);
    if (own.length < 2) return 0;
    const terms = models.map(([share, correlation]) => {
      const { squared, logDeterminant } = sizedDistance(readings, taxon, correlation, false);
      const height = Math.log(share) + logHeights[own.length] - logDeterminant / 2;
      return height - ((degrees + own.length) / 2) * Math.log1p(squared / degrees) - sum(own);
    });
    return logSum([Math.log(independent), ...terms]);
  });
}

/** How far the measurements lie from a taxon, in all and each by its character.
 * @param {Model} model @param {Answer[]} measured @param {number} taxon */
function departure(model, measured, taxon) {
  const { joint, typical } = model, together = joint && joint.share >= typical.mostly ? joinedOf(model, measured) : [];
  const alone = readingsOf(model, measured.filter((answer) => !together.includes(answer)));
  const each = new Map(measured.map(({ character }) => [character, 0]));
  let { squared } = sizedDistance(alone, taxon, typical.correlation, true), count = 0;
  for (const reading of alone) {
    const place = placeIn(reading.curves, taxon);
    if (place < 0) continue;
    const own = curveAt(reading.curves, place, reading.value, reading.error).distance ** 2;
    each.set(reading.character, own);
    squared += grows(reading, taxon) ? 0 : own;
    count++;
  }
  if (joint) {
    const all = joint.characters.length;
    const cellOf = (/** @type {Reading} */ { character }) => taxon * all + joint.characters.indexOf(character);
    const known = readingsOf(model, together).filter((reading) => joint.hasData[cellOf(reading)]);
    const precision = scatterOf(joint, known, taxon);
    invert(precision);
    const away = known.map((reading) => reading.value - joint.means[cellOf(reading)]);
    precision.forEach((row, i) => {
      const pulled = sum(row.map((x, j) => x * away[j]));
      each.set(known[i].character, pulled ** 2 / row[i]);
      squared += typical.jointStrictness * away[i] * pulled;
    });
    count += known.length;
  }
  return { squared: Math.max(squared, 0), count, each, isJoint: together.length > 0 };
}
