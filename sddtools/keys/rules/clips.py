"""A rule base as a CLIPS program. Users' text appears in string constants only."""

import re
from collections.abc import Iterator

from ...matrix import Matrix, bits
from ...model import Character
from ..types import Statement
from .conditions import allows_numbers
from .types import RuleBase

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_ENGINE = """\
; A rule base made by sddtools (format 1). Load it, then:
;   (reset)
;   (observe "character" "state")     by label or id; or a number; or the symbol inapplicable
;   (report)                          prints the taxa, the most certain first

(deftemplate character (slot id) (slot label) (slot numeric) (slot unit))
(deftemplate state (slot character) (slot id) (slot label))
(deftemplate taxon (slot id) (slot label))
(deftemplate set-aside (slot label))
(deftemplate observed (slot character) (slot value))
(deftemplate evidence (slot rule) (slot taxon) (slot certainty))
(deftemplate result (slot taxon) (slot label) (slot certainty))

(deffunction observe (?name ?value)
  (bind ?found (find-fact ((?c character)) (eq ?c:id ?name)))
  (if (= (length$ ?found) 0) then
    (bind ?found (find-all-facts ((?c character)) (eq ?c:label ?name))))
  (if (<> (length$ ?found) 1) then
    (printout t "Not the name of one character in this rule base: " ?name crlf)
    (return FALSE))
  (bind ?id (fact-slot-value (nth$ 1 ?found) id))
  (bind ?numeric (fact-slot-value (nth$ 1 ?found) numeric))
  (if (not (or (eq ?value inapplicable) (and ?numeric (numberp ?value)))) then
    (bind ?word (str-cat ?value))
    (bind ?found (find-fact ((?s state)) (and (eq ?s:character ?id) (eq ?s:id ?word))))
    (if (= (length$ ?found) 0) then
      (bind ?found (find-all-facts ((?s state)) (and (eq ?s:character ?id) (eq ?s:label ?word)))))
    (if (<> (length$ ?found) 1) then
      (printout t "Not " (if ?numeric then "a number" else "one state"))
      (printout t " for " ?name ": " ?value crlf)
      (return FALSE))
    (bind ?value (fact-slot-value (nth$ 1 ?found) id)))
  (assert (observed (character ?id) (value ?value)))
  TRUE)

; MYCIN's combination of two certainty factors.
(deffunction combine (?a ?b)
  (if (and (>= ?a 0) (>= ?b 0)) then (return (- 1 (* (- 1 ?a) (- 1 ?b)))))
  (if (and (<= ?a 0) (<= ?b 0)) then (return (- (* (+ 1 ?a) (+ 1 ?b)) 1)))
  (bind ?doubt (- 1 (min (abs ?a) (abs ?b))))
  (if (= ?doubt 0) then 0.0 else (/ (+ ?a ?b) ?doubt)))

(deffunction less-certain (?a ?b)
  (< (fact-slot-value ?a certainty) (fact-slot-value ?b certainty)))

; The result facts, in order. Belief and disbelief are summed apart, so order has no effect.
(deffunction ranking ()
  (run)
  (do-for-all-facts ((?r result)) TRUE (retract ?r))
  (do-for-all-facts ((?t taxon)) (any-factp ((?e evidence)) (eq ?e:taxon ?t:id))
    (bind ?for 0.0)
    (bind ?against 0.0)
    (do-for-all-facts ((?e evidence)) (eq ?e:taxon ?t:id)
      (if (> ?e:certainty 0)
        then (bind ?for (combine ?for ?e:certainty))
        else (bind ?against (combine ?against ?e:certainty))))
    (assert (result (taxon ?t:id) (label ?t:label) (certainty (combine ?for ?against)))))
  (sort less-certain (find-all-facts ((?r result)) TRUE)))

(deffunction report ()
  (bind ?results (ranking))
  (if (= (length$ ?results) 0) then (printout t "No rule fits what was observed." crlf))
  (progn$ (?r ?results)
    (format t "%6.3f  " (fact-slot-value ?r certainty))
    (printout t (fact-slot-value ?r label) crlf))
  (bind ?aside (length$ (find-all-facts ((?s set-aside)) TRUE)))
  (if (> ?aside 0) then
    (printout t "Taxa not considered, for want of data (see the set-aside facts): " ?aside crlf)))
"""


def _string(text: str) -> str:
    visible = _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return '"' + visible.replace("\\", "\\\\").replace('"', '\\"') + '"'


def to_clips(base: RuleBase) -> str:
    dataset, matrix = base.dataset, Matrix(base.dataset)
    lines = [_ENGINE, "(deffacts vocabulary", *_vocabulary(base, matrix), ")", ""]
    lines += _dependencies(matrix)
    for number, rule in enumerate(base.rules, 1):
        lines.append(f"(defrule rule-{number} (logical")
        lines += (_pattern(dataset.characters[said.character], said) for said in rule.conditions)
        lines.append("  ) =>")
        lines += (
            f"  (assert (evidence (rule {number}) (taxon {_string(dataset.taxa[one.taxon].id)}) "
            f"(certainty {float(one.certainty)!r})))"
            for one in rule.conclusions
        )
        lines.append(")")
    return "\n".join(lines) + "\n"


def _vocabulary(base: RuleBase, matrix: Matrix) -> Iterator[str]:
    controllers = {index for gate in matrix.gates for index, _ in gate.off_states}
    for index in sorted(controllers.union(base.characters)):
        character = matrix.characters[index]
        own = _string(character.id)
        yield (
            f"  (character (id {own}) (label {_string(character.name)}) "
            f"(numeric {str(character.numeric).upper()}) (unit {_string(character.full_unit)}))"
        )
        for state in character.states:
            label = _string(state.name)
            yield f"  (state (character {own}) (id {_string(state.id)}) (label {label}))"
    for row in base.taxa:
        taxon = matrix.taxa[row]
        yield f"  (taxon (id {_string(taxon.id)}) (label {_string(taxon.name)}))"
    for one in base.set_aside:
        yield f"  (set-aside (label {_string(matrix.taxa[one.taxon].name)}))"


def _observed(character: Character, value: str) -> str:
    return f"(observed (character {_string(character.id)}) (value {value}))"


def _choices(character: Character, said: Statement) -> list[str]:
    states = [_string(character.states[state].id) for state in said.states]
    return states + ["inapplicable"] * said.inapplicable


def _pattern(character: Character, said: Statement) -> str:
    if not allows_numbers(said):
        return "  " + _observed(character, "|".join(_choices(character, said)))
    value = f"?v{said.character + 1}"
    test = f"(numberp {value})"
    limits = (">" if said.above_low else ">=", said.low), ("<=", said.high)
    if tests := [f"({sign} {value} {float(x)!r})" for sign, x in limits if x is not None]:
        test = f"(and {test} {' '.join(tests)})"
    if said.inapplicable:
        test = f"(or (eq {value} inapplicable) {test})"
    return "  " + _observed(character, f"{value}&:{test}")


def _dependencies(matrix: Matrix) -> Iterator[str]:
    """Nobody need say that a leafless plant's leaf width is inapplicable."""
    for number, gate in enumerate(matrix.gates, 1):
        yield f"(defrule dependency-{number} (logical"
        for index, off in gate.off_states:
            controller = matrix.characters[index]
            choices = _choices(controller, Statement(index, (*bits(off),), inapplicable=True))
            yield "  " + _observed(controller, "|".join(choices))
            yield f"  (not {_observed(controller, '&'.join('~' + c for c in choices))})"
        yield "  ) =>"
        for index in bits(gate.dependents):
            yield f"  (assert {_observed(matrix.characters[index], 'inapplicable')})"
        yield ")"
