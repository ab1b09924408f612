"""What a data set's own directives say about its descriptions."""

from ..model import Dataset, Text


class DescriptionRun:
    """For data with no directives. A format that has them reads them in a subclass."""

    exists = False
    has_layout = False
    """If so, the labels were written to be joined as they stand."""

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset

    def has(self, *names: str) -> bool:
        return False

    def sets(self, name: str) -> dict[int, int]:
        """Each character that a directive lists, with the number of the set that it is in."""
        return {}

    def by_item(self, name: str) -> dict[int, set[int]]:
        """The characters that a directive lists under each taxon."""
        return {}

    def title(self) -> Text:
        return self._dataset.label

    def characters(self) -> set[int]:
        return set(range(len(self._dataset.characters)))

    def taxa(self) -> list[int]:
        return list(range(len(self._dataset.taxa)))
