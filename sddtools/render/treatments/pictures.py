"""Pictures for a document, found and cleaned of metadata as they are for the page."""

from base64 import b64decode

from ..page.pictures import Pictures

_LONGEST_SIDE = 1600


class Figures(Pictures):
    def file(self, number: int) -> tuple[str, bytes]:
        """Where it lies in the data's folder, and its pixels, which are empty if unreadable."""
        path = list(self._numbers)[number]
        folder = next(filter(path.is_relative_to, self._folders))
        address = self._address(path, _LONGEST_SIDE)
        return path.relative_to(folder).as_posix(), b64decode(address.partition(",")[2])
