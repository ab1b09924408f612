"""The one model in which all formats meet. It imports nothing else of ours."""

from .base import FrozenDict, Model, Record, replace
from .cells import (
    INAPPLICABLE,
    UNIT_PREFIXES,
    UNKNOWN,
    Cell,
    Link,
    Measurement,
    ModifierUse,
    Rating,
    Span,
    StateValue,
    Statistic,
    Status,
    StatusCode,
    TextValue,
    Value,
)
from .characters import (
    Character,
    CharacterTree,
    CharacterType,
    Concept,
    Condition,
    KeyState,
    Modifier,
    Rule,
    State,
    TreeNode,
    canonical_rules,
)
from .dataset import Dataset, Directive, DirectiveEntry
from .diagnostics import (
    NOWHERE,
    Code,
    DataError,
    Diagnostic,
    Locator,
    Place,
    SddtoolsError,
    Severity,
    UsageError,
    has_errors,
    unlocated,
)
from .distributions import Distribution, Estimate
from .entity import Entity, Media, Scope, character_id, state_id, taxon_id
from .finding import Finder, find
from .keys import Answer, Lead, StoredKey
from .scale import on_scale
from .taxa import Description, Hierarchy, HierarchyNode, Sample, Specimen, Taxon, TaxonName
from .text import Text, Wording
