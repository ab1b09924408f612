"""Printed keys, bracketed or indented, in their usual numberings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from ..model.names import parse_name
from .grammar.words import LINKS, PLACES
from .lines import GAP, Document, Line

_BACK = r"(?: ?[(\[]\d+[a-z]?['’′]?[)\]])?"
_MARKER = re.compile(
    rf"(?:(?P<number>\d{{1,4}}|l(?=[ab]\b)){_BACK}\.?"
    rf"(?P<suffix> ?[a-hA-B](?=[.):(\t]| [A-Z(])|[a-h]\b|[’'′″*+]+)?{_BACK}[.):]*"
    r"|(?P<letter>[A-Za-z])(?P=letter)*['’′]?[.)]|(?P<dash>[-–—−+]+\.?))"
    r"(?:\s+|$|(?<=[.)–—])(?=[A-Z]))"
)
_LEADER = re.compile(r"\s*(?:\t|(?:\. ?){3,}|…[.… ]*|[-_]{3,}|→|->|=>)[\s.…]*")
_GOTO = re.compile(
    r"(?P<group>\(?[A-Z][\w .]*?\)?,? )??(?:(?i:go to|couplet|see) )*(?P<number>\d{1,4})[a-z]?\.?"
    r"(?P<aside> ?\([^()]*\))?"
)
_TREATMENT_NUMBER = re.compile(r"(?:\(?\d+[a-z]?[.)]?\s+|[*†]+ ?)+(?=[A-Z×])")
_EPITHET = re.compile(r" ([a-z]{5,} (?:\([A-Z][^()]+\)|[A-Z]\w+ & [A-Z]\w+))$")
_TITLE = re.compile(r"(?i)\b(?:keys?|clé|clave|chave|schlüssel)\b")
_LONGEST_TITLE = 200
_LONGEST_STEP = 20
"""From one couplet's number to the next."""


@dataclass(eq=False)
class PrintedLead:
    couplet: str
    text: str
    number: int
    """Of its line."""
    indent: int = 0
    goto: str = ""
    name: str = ""


@dataclass
class PrintedKey:
    title: str
    document: Document
    leads: list[PrintedLead] = field(default_factory=list)

    def couplets(self) -> dict[str, list[PrintedLead]]:
        found: dict[str, list[PrintedLead]] = {}
        for lead in self.leads:
            found.setdefault(lead.couplet, []).append(lead)
        return found

    def path_to(self, end: PrintedLead) -> list[PrintedLead]:
        """From the first couplet, or from the last that can be reached in several ways."""
        path = [end]
        while len(above := [x for x in self.leads if x.goto == path[0].couplet]) == 1:
            if above[0] in path:
                break
            path.insert(0, above[0])
        return path


def is_unconditional(text: str) -> bool:
    """Whether all that it says holds at once, with no if or else."""
    return not re.search(r"(?i)\b(?:if|unless|either)\b|[;.] or\b|(?-i:\bOR\b)", text)


def split_keys(document: Document) -> tuple[list[PrintedKey], list[Line]]:
    """The keys, and the other lines."""
    lines, keys, others, at = document.lines, list[PrintedKey](), list[Line](), 0
    while at < len(lines):
        before = next((line.text for line in reversed(others[-3:]) if line.text), "")
        title = before if len(before) < _LONGEST_TITLE and _TITLE.search(before) else ""
        leads, end = _numbered(lines, at)
        is_at_start = at < 3 and not before
        if not _is_key(leads) and lines[at].text and (title or is_at_start):
            leads, end = _indented(lines, at)
        if _is_key(leads):
            keys.append(PrintedKey(title.rstrip(".:"), document, leads))
            others += (GAP, Line("Key to", kind="heading"), GAP)
            at = end
        else:
            others.append(lines[at])
            at += 1
    return keys, others


def _couplet_of(marker: re.Match[str]) -> str:
    return (marker["number"] or "").replace("l", "1").lstrip("0") or marker["letter"] or ""


def _numbered(lines: Sequence[Line], start: int) -> tuple[list[PrintedLead], int]:
    first = _MARKER.match(lines[start].text) if not lines[start].kind else None
    if not first or _couplet_of(first) not in ("1", "A", "a"):
        return [], start
    leads: list[PrintedLead] = []
    end, is_by_cells = start, first[0] == lines[start].text
    for at in range(start, len(lines)):
        line, last = lines[at], leads[-1] if leads else None
        if line.kind:
            break
        if not line.text:
            continue
        marker = _MARKER.fullmatch(line.text) if is_by_cells else _MARKER.match(line.text)
        after = next((one.text for one in lines[at + 1 : at + 3] if one.text), "")
        if marker and _begins_a_lead(marker, after, leads, is_lettered=bool(first["letter"])):
            if _is_restart(marker, leads):
                break
            couplet = _couplet_of(marker) or _open_couplet(leads)
            leads.append(PrintedLead(couplet, line.text[marker.end() :], line.number, line.indent))
        elif last and _goes_on(last, line, is_apart=not lines[at - 1].text):
            last.text = _joined(last.text, line.text, is_by_cells)
        elif last and _has_lost_its_dash(line, after, leads):
            leads.append(PrintedLead(last.couplet, line.text, line.number, line.indent))
        else:
            break
        end = at + 1
    _link(leads)
    return leads, end


def _begins_a_lead(
    marker: re.Match[str], after: str, leads: list[PrintedLead], is_lettered: bool
) -> bool:
    """A line may also begin with a figure because it was wrapped there, or ends a lead."""
    rest, is_tabbed = marker.string[marker.end() :], "\t" in marker[0]
    if marker["letter"] and rest[:1].islower():
        return False  # "A. alba"
    if not leads:
        return True
    if marker["dash"]:
        return not rest[:1].isdigit() or rest[:2] == "2n" or is_tabbed
    is_bare = marker[0].strip().isdecimal() and not is_tabbed
    if bool(marker["letter"]) != is_lettered or (is_bare and re.match(r"[a-z.…]", rest)):
        return False
    if not rest:
        return not is_bare or (_has_ending(leads[-1].text) and not _MARKER.fullmatch(after))
    # "3. Aus bus" is where the lead above ends, or a treatment after the key.
    is_name = _name_in(rest) and not _has_ending(rest)
    highest = max((int(lead.couplet) for lead in leads if lead.couplet.isdecimal()), default=0)
    return not is_name and (is_lettered or int(_couplet_of(marker) or 0) <= highest + _LONGEST_STEP)


def _is_restart(marker: re.Match[str], leads: list[PrintedLead]) -> bool:
    """Whether this is the first couplet of another key."""
    couplet, suffix = _couplet_of(marker), (marker["suffix"] or "").strip().lower()
    if len(leads) < 2 or couplet != leads[0].couplet:
        return False
    is_complete = sum(lead.couplet == couplet for lead in leads) > 1
    return is_complete and (suffix == "a" or (not suffix and leads[-1].couplet != couplet))


def _has_lost_its_dash(line: Line, after: str, leads: list[PrintedLead]) -> bool:
    is_single = sum(lead.couplet == leads[-1].couplet for lead in leads) == 1
    return is_single and _has_ending(f"{line.text}\t{after}" if _is_ending(after) else line.text)


def _has_ending(text: str) -> bool:
    return bool(_split(text)[1])


def _is_ending(text: str) -> bool:
    return text.isdecimal() or bool(_name_in(text))


def _joined(text: str, more: str, is_by_cells: bool) -> str:
    """A table that was pasted may have each cell on a line."""
    if re.search("[a-z]-$", text) and more[0].islower():
        return text[:-1] + more
    is_ending = text and (_is_ending(more) or is_by_cells) and text[-1] not in ",-"
    return (text + ("\t" if is_ending else " ") + more).strip()


def _open_couplet(leads: list[PrintedLead]) -> str:
    """That to which a lead with only a dash belongs: the last that has one lead so far."""
    counts: dict[str, int] = {}
    for lead in leads:
        counts[lead.couplet] = counts.get(lead.couplet, 0) + 1
    is_nested = len(leads) > 1 and counts[leads[-1].couplet] > 1
    waiting = (
        lead.couplet
        for lead in reversed(leads)
        if counts[lead.couplet] == 1 and not _split(lead.text)[1]
    )
    return next(waiting, leads[-1].couplet) if is_nested else leads[-1].couplet


def _goes_on(last: PrintedLead, line: Line, is_apart: bool) -> bool:
    ending = _split(last.text)[1]
    if ending and (
        _LEADER.search(last.text)
        or (_name_in(ending) and line.text[0].isupper() and len(line.text) > 20)
    ):
        return False
    return not (last.text and is_apart) or (_is_ending(line.text) and not ending)


def _unnumbered(text: str) -> str:
    number = _TREATMENT_NUMBER.match(text)
    return text[number.end() :] if number else text


def _name_in(text: str) -> str:
    """The text, less the number of its treatment, if it is a species' name and no more."""
    words = _unnumbered(text).strip(" .") if len(text) < 150 else ""
    name = parse_name(words)
    is_sentence = name and re.search(
        r"[;\t]|\d ?[cm]?m\b|, [a-z]{4}| [a-z]{4,} [a-z]{4,} [a-z]{3}", name.rest
    )
    is_english = name and name.species in PLACES | LINKS  # "Mexico to Peru"
    return words if name and name.is_latin and not (is_sentence or is_english) else ""


def _split(text: str) -> tuple[str, str]:
    """A lead's statement, and what it ends in."""
    text = text.strip()
    if (gaps := list(_LEADER.finditer(text))) and gaps[-1].end() < len(text):
        return " ".join(_LEADER.sub(" ", text[: gaps[-1].start()]).split()), text[gaps[-1].end() :]
    if grouped := re.search(r" (\d{1,3} \((?!Fig)[^()]*[A-Z][^()]*\))$", text):
        return text[: grouped.start()], grouped[1]  # "19 (Poa alpina)"
    for word in list(re.finditer(r"(?<=\s)(?:\d+[a-z]?\. )?[*†]*[A-Z×]", text))[-8:]:
        if _name_in(text[word.start() :]) and not re.search(
            r"\b(?:in|of|from|than|as|like|and|with|to) $", text[: word.start()]
        ):
            return text[: word.start()].rstrip(" :–—-"), text[word.start() :]
    found = re.search(r"(?<=[^\s,–-])(?<!Fig\.)(?<!Figs)[\s:]+((?i:go to )?\d{1,3})\.?$", text)
    return (text[: found.start()], found[1]) if found else (text, "")


def _link(leads: list[PrintedLead]) -> None:
    """A lead of an indented key has no number at its end, and goes on to the lead under it."""
    first = {lead.couplet: lead for lead in reversed(leads)}
    ends_in_number = sum(_split(lead.text)[1].rstrip(".") in first for lead in leads)
    is_indented = 2 * ends_in_number < max(1, len(first) - 1)
    for lead, following in zip_longest(leads, leads[1:]):
        statement, ending = _split(lead.text)
        goto = _GOTO.fullmatch(ending)
        is_next_below = is_indented and following and first[following.couplet] is following
        if goto and not _name_in(goto["group"] or ""):
            # With no dots before it, the 5 of "stamens 5" may be a count.
            if (
                _LEADER.search(lead.text)
                or not is_next_below
                or goto["number"] == following.couplet
            ):
                lead.text = " ".join(filter(None, (statement, goto["group"], goto["aside"])))
                lead.goto = goto["number"].lstrip("0")
        elif ending in first:
            lead.text, lead.goto = statement, ending
        elif ending:
            lead.text, lead.name = (
                statement,
                re.sub(r",? \(?pp?\. ?\d+\)?$", "", _unnumbered(ending)),
            )
        lead.text = " ".join(lead.text.split())
        if is_next_below and not (lead.goto or lead.name):
            lead.goto = following.couplet
    _name_the_rest(leads)


def _name_the_rest(leads: list[PrintedLead]) -> None:
    """A name that does not look Latin is known by its genus, and a bare epithet by its author."""
    genera = {lead.name.split()[0] for lead in leads if lead.name[:1].isupper()}
    of_a_genus = re.compile(rf" [*†]*((?:{'|'.join(map(re.escape, genera))}) [a-z][^,;]*)$")
    for lead in (lead for lead in leads if genera and not lead.goto):
        found = None if lead.name else of_a_genus.search(lead.text) or _EPITHET.search(lead.text)
        if found:
            lead.text, lead.name = lead.text[: found.start()], found[1]
        if lead.name[:1].islower() and len(genera) == 1:
            lead.name = f"{min(genera)} {lead.name}"


def _indented(lines: Sequence[Line], start: int) -> tuple[list[PrintedLead], int]:
    """With no numbers, the leads of a couplet are those that are indented alike under one lead."""
    leads: list[PrintedLead] = []
    levels: list[tuple[int, str]] = []
    end = start
    for at in range(start, len(lines)):
        line = lines[at]
        if not line.text:
            continue
        is_heading = line.kind or (_name_in(line.text) and not _has_ending(line.text))
        if is_heading or (leads and line.indent < leads[0].indent):
            break
        while levels and levels[-1][0] > line.indent:
            levels.pop()
        if not levels or levels[-1][0] < line.indent:
            levels.append((line.indent, str(len({lead.couplet for lead in leads}) + 1)))
        leads.append(PrintedLead(levels[-1][1], line.text.lstrip("-•* "), line.number, line.indent))
        end = at + 1 if _has_ending(line.text) else end
        if at - end > 2 * len(levels) + 4:
            break
    leads = [lead for lead in leads if end > start and lead.number <= lines[end - 1].number]
    for lead, following in zip_longest(leads, leads[1:]):
        if following and following.indent > lead.indent:
            lead.goto = following.couplet
        else:
            lead.text, ending = _split(lead.text)
            lead.name = "" if ending.isdecimal() else ending
    return (leads, end) if all(lead.goto or lead.name for lead in leads) else ([], start)


def _is_key(leads: list[PrintedLead]) -> bool:
    """A numbered list has no pairs, and its items lead nowhere."""
    couplets = {lead.couplet for lead in leads}
    are_paired = len(leads) >= 1.5 * len(couplets) > 0
    return (
        are_paired
        and any(lead.name for lead in leads)
        and 3 * sum(bool(x.goto or x.name) for x in leads) >= 2 * len(leads)
    )
