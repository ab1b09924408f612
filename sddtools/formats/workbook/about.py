"""The sheet that has a data set's title and credits."""

from collections.abc import Iterator

from ...model import Dataset, Entity, replace
from ...model.finding import fold
from ...model.text import escape, main, plain, slug
from ...tables.cells import tidy
from ...tables.sheet import Sheet
from ..credits import Credits, credits_of, with_credits

_SPELLINGS = {"license": "licence", "author": "authors", "creators": "authors"}


def _credits(dataset: Dataset) -> dict[str, str]:
    credits = credits_of(dataset)
    return {
        "authors": "; ".join(person.name for person in credits.creators),
        "contributors": "; ".join(person.name for person in credits.contributors),
        "licence": credits.licence,
    }


def about_rows(dataset: Dataset) -> Iterator[tuple[str, str]]:
    yield "about", "this data set"
    yield "title", plain(dataset.label)
    yield from _credits(dataset).items()
    yield "language", dataset.language
    yield "notes", main(dataset.detail)


def entries_of(sheet: Sheet | None) -> dict[str, str]:
    rows = ([*row, ""] for _, row in sheet.rows) if sheet else ()
    named = ((fold(row[0]).rstrip(":"), row[1]) for row in rows)
    return {_SPELLINGS.get(name, name): text for name, text in named}


def credited(dataset: Dataset, entries: dict[str, str]) -> Dataset:
    """With the credits that the sheet gives, where they are not those it has."""
    own = {name: tidy(text) for name, text in _credits(dataset).items()}
    given = {name: entries.get(name, text) for name, text in own.items()}
    if given == own:
        return dataset
    agents = {agent.name: agent for agent in dataset.agents}
    added: list[Entity] = []

    def people(names: str) -> list[Entity]:
        listed = [name.strip() for name in names.split(";") if name.strip()]
        for name in (name for name in listed if name not in agents):
            key = slug(name, "agent", {agent.id for agent in (*dataset.agents, *added)})
            agents[name] = Entity(id=key, label=escape(name))
            added.append(agents[name])
        return [agents[name] for name in listed]

    dates = credits_of(dataset)[3:]
    credits = Credits(
        people(given["authors"]), people(given["contributors"]), given["licence"], *dates
    )
    return with_credits(replace(dataset, agents=(*dataset.agents, *added)), credits)
