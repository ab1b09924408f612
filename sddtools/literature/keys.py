"""Printed keys, bracketed or indented, in their usual numberings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from ..model.names import parse_name
from .lines import GAP, Document, Line

_BACK = r"(?: ?[(\[]\d+[a-z]?['’′]?[)\]])?"
_MARKER = re.compile(
    rf"(?:(?P<number>\d{{1,4}}|l(?=[ab]\b)){_BACK}\.?(?P<suffix> ?[a-hA-B](?=[.):(\t]| [A-Z(])|[a-h]\b|[’'′″*+]+)?{_BACK}[.):]*"
    r"|(?P<letter>[A-Za-z])(?P=letter)*['’′]?[.)]|(?P<dash>[-–—−+]+\.?))(?:\s+|$|(?<=[.)–—])(?=[A-Z]))"
)
_LEADER = re.compile(r"\s*(?:\t|(?:\. ?){3,}|…[.… ]*|[-_]{3,}|→|->|=>)[\s.…]*")
_GOTO = re.compile(
    r"(?P<group>\(?[A-Z][\w .]*?\)?,? )??(?:(?i:go to|couplet|see) )*(?P<number>\d{1,4})[a-z]?\.?"
    r"(?P<aside> ?\([^()]*\))?"
)
_TREATMENT_NUMBER = re.compile(r"\(?\d+[a-z]?[.)]?\s+(?=[A-Z×])")
_TITLE = re.compile(r"(?i)\b(?:keys?|clé|clave|chave|schlüssel)\b")
_LONGEST_TITLE = 200


@dataclass(eq=False)
class PrintedLead:
    couplet: str
    text: str
    number: int
    """Of its line."""
    indent: int = 0
    ending: str = ""
    """As printed."""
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


def split_keys(document: Document) -> tuple[list[PrintedKey], list[Line]]:
    """The keys, and the other lines."""
    lines, keys, others, at = document.lines, list[PrintedKey](), list[Line](), 0
    while at < len(lines):
        before = next((line.text for line in reversed(others[-3:]) if line.text), "")
        title = before if len(before) < _LONGEST_TITLE and _TITLE.search(before) else ""
        leads, end = _numbered(lines, at)
        if (
            not _is_key(leads)
            and (title or (not any(line.text for line in others[-3:]) and at < 3))
            and lines[at].text
        ):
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
    return (
        (marker["number"] or marker["letter"] or "")
        .replace("l", "1" if marker["number"] else "l")
        .lstrip("0")
    )


def _numbered(lines: Sequence[Line], start: int) -> tuple[list[PrintedLead], int]:
    first = _MARKER.match(lines[start].text) if not lines[start].kind else None
    if not first or _couplet_of(first) not in ("1", "A", "a"):
        return [], start
    leads: list[PrintedLead] = []
    end = start
    for at in range(start, len(lines)):
        line, last = lines[at], leads[-1] if leads else None
        if line.kind:
            break
        if not line.text:
            continue
        marker = _MARKER.match(line.text)
        if marker and _begins_a_lead(marker, line, leads, is_lettered=bool(first["letter"])):
            couplet = _couplet_of(marker) or _open_couplet(leads)
            if (
                last
                and couplet == leads[0].couplet
                and not marker["dash"]
                and _is_restart(marker, leads)
            ):
                break
            leads.append(PrintedLead(couplet, line.text[marker.end() :], line.number, line.indent))
        elif last and _goes_on(last, line, is_apart=not lines[at - 1].text):
            is_ending = last.text and (
                line.text.isdecimal() or (_name_in(line.text) and last.text[-1] not in ",-")
            )
            last.text = (
                last.text[:-1] + line.text
                if re.search("[a-z]-$", last.text) and line.text[0].islower()
                else (last.text + ("\t" if is_ending else " ") + line.text).strip()
            )
        else:
            break
        end = at + 1
    _link(leads)
    return leads, end


def _begins_a_lead(
    marker: re.Match[str], line: Line, leads: list[PrintedLead], is_lettered: bool
) -> bool:
    """A line may also begin with a figure because it was wrapped there, or be a lead's last number."""
    rest = line.text[marker.end() :]
    if not leads:
        return True
    if marker["dash"]:
        return not rest[:1].isdigit() or rest[:2] == "2n" or "\t" in line.text[: marker.end()]
    if bool(marker["letter"]) != is_lettered or (
        rest[:1].islower()
        and not (
            marker["suffix"] or "\t" in line.text[: marker.end()] or marker[0].rstrip()[-1] in ".)"
        )
    ):
        return False
    if not rest:
        return (
            bool(marker["suffix"])
            or not marker[0].strip().isdecimal()
            or bool(_split(leads[-1].text)[1])
        )
    # "3. Aus bus" is where the lead above ends, or a treatment after the key.
    is_name = _name_in(rest) and not _split(rest)[1]
    highest = max((int(lead.couplet) for lead in leads if lead.couplet.isdecimal()), default=0)
    return not is_name and (is_lettered or int(_couplet_of(marker) or 0) <= highest + 20)


def _is_restart(marker: re.Match[str], leads: list[PrintedLead]) -> bool:
    """Whether a first couplet here is that of another key."""
    own = sum(lead.couplet == leads[0].couplet for lead in leads)
    suffix = (marker["suffix"] or "").strip().lower()
    return own > 1 and (suffix == "a" or (not suffix and leads[-1].couplet != leads[0].couplet))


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
    if not last.text:
        return True
    is_ending = line.text.isdecimal() or bool(_name_in(line.text))
    has_ending = bool(_LEADER.search(last.text) and _split(last.text)[1])
    return not has_ending and (not is_apart or (is_ending and not _split(last.text)[1]))


def _name_in(text: str) -> str:
    """The text, less the number of its treatment, if it is a species' name and no more."""
    number = _TREATMENT_NUMBER.match(text)
    words = text[number.end() if number else 0 :].strip(" .") if len(text) < 150 else ""
    name = parse_name(words)
    is_sentence = name and re.search(
        r"[;\t]|\d ?[cm]?m\b|, [a-z]{4}| [a-z]{4,} [a-z]{4,} [a-z]{3}", name.rest
    )
    return words if name and name.is_latin and not is_sentence else ""


def _split(text: str) -> tuple[str, str]:
    """A lead's statement, and what it ends in."""
    text = text.strip()
    if (gaps := list(_LEADER.finditer(text))) and gaps[-1].end() < len(text):
        return " ".join(_LEADER.sub(" ", text[: gaps[-1].start()]).split()), text[gaps[-1].end() :]
    for word in list(re.finditer(r"(?<=\s)(?:\d+[a-z]?\. )?[A-Z×]", text))[-8:]:
        if _name_in(text[word.start() :]) and not re.search(
            r"\b(?:in|of|from|than|as|like|and|with|to) $", text[: word.start()]
        ):
            return text[: word.start()].rstrip(" :–—-"), text[word.start() :]
    found = re.search(r"(?<=[^\s\d,–-])(?<!Fig\.)(?<!Figs)[\s:]+((?i:go to )?\d{1,3})\.?$", text)
    return (text[: found.start()], found[1]) if found else (text, "")


def _link(leads: list[PrintedLead]) -> None:
    """A lead of an indented key has no number at its end, and goes on to the lead under it."""
    has_leaders = 2 * sum(bool(_LEADER.search(lead.text)) for lead in leads) >= len(leads)
    first = {lead.couplet: lead for lead in reversed(leads)}
    for lead in leads:
        statement, ending = _split(lead.text)
        goto = _GOTO.fullmatch(ending)
        if goto and (has_leaders or goto["number"] in first) and not _name_in(goto["group"] or ""):
            lead.text = " ".join(filter(None, (statement, goto["group"], goto["aside"]))).strip()
            lead.goto = goto["number"].lstrip("0")
        elif ending in first:
            lead.text, lead.goto = statement, ending
        elif ending and not ending.isdecimal():
            number = _TREATMENT_NUMBER.match(ending)
            lead.text, lead.name = (
                statement,
                re.sub(r",? \(?pp?\. ?\d+\)?$", "", ending[number.end() if number else 0 :]),
            )
        lead.text, lead.ending = lead.text.replace("\t", " "), ending
    is_indented = 2 * sum(bool(lead.goto) for lead in leads) < max(1, len(first) - 1)
    for lead, following in pairwise(leads) if is_indented else ():
        if lead.goto and lead.goto != following.couplet and not has_leaders:
            lead.text, lead.goto = f"{lead.text} {lead.ending}", ""  # "stamens 5"
        if not (lead.goto or lead.name) and first[following.couplet] is following:
            lead.goto = following.couplet


def _indented(lines: Sequence[Line], start: int) -> tuple[list[PrintedLead], int]:
    """With no numbers, the leads of a couplet are those that are indented alike under one lead."""
    leads: list[PrintedLead] = []
    levels: list[tuple[int, str]] = []
    end = start
    for at in range(start, len(lines)):
        line = lines[at]
        if line.kind or (
            line.text
            and leads
            and (
                line.indent < leads[0].indent or (_name_in(line.text) and not _split(line.text)[1])
            )
        ):
            break
        if not line.text:
            continue
        while levels and levels[-1][0] > line.indent:
            levels.pop()
        if not levels or levels[-1][0] < line.indent:
            levels.append((line.indent, str(len({lead.couplet for lead in leads}) + 1)))
        leads.append(PrintedLead(levels[-1][1], line.text.lstrip("-•* "), line.number, line.indent))
        end = at + 1 if _split(line.text)[1] else end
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
