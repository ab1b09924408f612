"""Descriptions that the data hold as prose."""

from collections import defaultdict

from ...model import Dataset, Description, Taxon, UsageError
from ..phrases import Phrase
from .cells import paragraphs_of, split

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


class StoredProse:
    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._by_name: dict[str, list[Description]] = defaultdict(list)
        for description in dataset.descriptions:
            for name in (*description.scope.names, description.name):
                self._by_name[name].append(description)

    def of_taxon(self, taxon: Taxon) -> list[Phrase]:
        names = (*taxon.scope.names, taxon.name)
        found = dict.fromkeys(d for name in names for d in self._by_name.get(name, ()))
        return [paragraph for one in found for paragraph in self.paragraphs(one)]

    def paragraphs(self, description: Description) -> list[Phrase]:
        from xml.etree.ElementTree import ParseError, fromstring

        result: list[Phrase] = []
        for fragment in description.xml:
            if not fragment.startswith("<NaturalLanguageData"):
                continue
            try:
                root = fromstring(fragment)
            except ParseError as error:
                message = f'The description of "{description.name}" is not well-formed: {error}.'
                raise UsageError(message) from None
            texts = [(t.get(_LANGUAGE, ""), "".join(t.itertext())) for t in root.iter("Text")]
            # Translations stand side by side: each is a paragraph, with the main one first.
            own = self._dataset.language
            versions: dict[str, str] = {own: ""}
            for language, text in texts:
                versions[language or own] = f"{versions.get(language or own, '')} {text}"
            for text in versions.values():
                result += split(paragraphs_of(text))
        return result
