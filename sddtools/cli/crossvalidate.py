from typing import Annotated

from typer import Option

from .console import counted, open_dataset, show, show_json, show_table, tell, working
from .options import Data, DatasetChoice, Encoding, Json, KeepGoing


def crossvalidate(
    data: Data,
    folds: Annotated[int, Option(min=2, help="How many parts to leave out in turn.")] = 10,
    keep_going: KeepGoing = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Test identification on stored specimens; find misnamed ones."""
    from ..crossvalidating import tested
    from ..text.lists import listing
    from .identify_report import probability_words, show_confusion

    source = open_dataset(data, dataset, encoding, keep_going)
    with working("Identifying"):
        result, performance = tested(source, folds)
    if result.untested:
        tell(f"Not tested, as one specimen is all that describes them: {listing(result.untested)}.")
    if as_json:
        return show_json(result)
    show(
        f"Of {counted(result.specimens, 'specimen')}, left out in {result.folds} folds: "
        f"accuracy {result.accuracy:.1%} ({result.balanced_accuracy:.1%} with taxa weighed "
        f"equally), log-loss {result.log_loss:.3f}, {result.sure_but_wrong:,} wrong at 99% or more."
    )
    show_confusion(performance, [taxon.name for taxon in source.taxa])
    if not result.misnamed:
        return show("\nNo specimen looks misnamed.")
    show("\nThese look misnamed:")
    rows = [
        [
            *(one.specimen, one.named, probability_words(one.named_probability)),
            *(one.likelier, probability_words(one.probability), "fits no taxon" * one.fits_nothing),
        ]
        for one in result.misnamed
    ]
    return show_table(
        [["specimen", "named", "probability", "likelier", "probability", "notes"], *rows]
    )
