"""The ranks of classification."""

from ..model import Character

# From the highest, each with SDD's code and other spellings.
_RANK_WORDS = """
    domain:dom kingdom:reg subkingdom:subreg phylum:phyl_div:division
    subphylum:subphyl_div:subdivision superclass:supercl class:cl:classe:clase:klasse
    subclass:subcl infraclass:infracl superorder:superord order:ord:ordre:orden:ordem:ordnung
    suborder:subord infraorder:infraord superfamily:superfam
    family:fam:families:famille:familia:família:familie subfamily:subfam:subfamilies
    supertribe:supertrib tribe:trib:tribu:tribo:tribus subtribe:subtrib
    genus:gen:genera:genre:género:gênero:gattung
    subgenus:subgen:subgenera section:sect subsection:subsect
    series:ser subseries:subser aggregate:aggr species:sp subspecies:ssp:subsp
    variety:var:varieties subvariety:subvar form:fm:f:forma subform:subfm cultivar:cv
"""
RANKS = [words.split(":")[0] for words in _RANK_WORDS.split()]
RANK_OF = {word: i for i, words in enumerate(_RANK_WORDS.split()) for word in words.split(":")}


def rank_number(word: str) -> int | None:
    word = word.strip(" .:").casefold()
    return RANK_OF.get(word, RANK_OF.get(word.removesuffix("s")))


GENUS, SPECIES = RANK_OF["genus"], RANK_OF["species"]


def are_names(character: Character) -> bool:
    """Whether its states could be the names of higher taxa."""
    return all(state.name.lstrip("(")[:1].isupper() for state in character.states)
