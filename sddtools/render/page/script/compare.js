// The leading taxa side by side, with the characters in which they differ.

const COMPARED = 3, MOST_COMPARED = 6;

/** Those picked, or else those tied or leading. One picked alone is set beside the leaders.
 * @param {Ranking} ranking @param {Set<number>} picked */
function taxaToCompare({ order, tied }, picked) {
  if (picked.size > 1) return order.filter((taxon) => picked.has(taxon));
  const count = Math.min(tied.length || (PHONE.matches ? 2 : COMPARED), MOST_COMPARED);
  return [...new Set([...order.slice(0, count), ...picked])];
}

/** @param {Content} content @param {Ranking} ranking @param {Set<number>} picked */
async function showComparison(content, ranking, picked) {
  const { model, characters, taxa } = content, compared = taxaToCompare(ranking, picked);
  /** @type {string[][]} */
  const cells = await unpack("cells");
  const differences = model.columns.flatMap((column, index) => {
    if (!column) return [];
    const rows = compared.map((taxon) => column.table.which[taxon]);
    const known = rows.filter((row) => row !== UNKNOWN_ROW);
    if (new Set(known.map((row) => cells[index][row])).size < 2) return [];
    // Having a part or not is said by the character that controls it, so it comes later.
    const isOutright = separates(model, column, compared);
    return [{ index, rows, isOutright, place: isOutright ? Number(rows.includes(INAPPLICABLE_ROW)) : 2 }];
  });
  const body = differences.sort((a, b) => a.place - b.place).map(({ index, rows, isOutright }) => {
    const character = characters[index], answer = ranking.answers.find((one) => one.character === index);
    const given = answer ? make("small", {}, `${say("yourSpecimen")}: ${answerWords(character, answer)}`) : "";
    return make("tr", { class: isOutright ? "outright" : "" },
      make("th", { scope: "row" }, marked("span", character.nameHtml + character.tag), given),
      ...rows.map((row) => make("td", {}, marked("span", cellWords(cells[index][row])))));
  });
  const head = make("tr", {}, make("td"), ...compared.map((taxon) =>
    make("th", { scope: "col" }, marked("span", taxa[taxon].nameHtml), make("small", {}, probabilityWords(ranking.logs[taxon])))));
  const table = make("table", { class: "comparison", style: `--taxa:${compared.length}` }, make("thead", {}, head), make("tbody", {}, ...body));
  showDialog(say("differences"), make("div", {}, make("p", { class: "quiet" }, say(body.length ? "compareNote" : "noDifferences")), table));
}
