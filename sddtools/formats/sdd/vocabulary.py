"""SDD's names for things, and the order that its elements stand in."""

from ...model import Link, StatusCode
from ...model.characters import ModifierKind

SDD = "http://rs.tdwg.org/UBIF/2006/"
OURS = "urn:sddtools:1"
XML = "http://www.w3.org/XML/1998/namespace"
LANG = f"{{{XML}}}lang"

GENERATED = "sddtools."
"""Begins the id of whatever the writer makes up, so that the reader can fold it back."""
NO_LANGUAGE = "und"
NO_TITLE = "Untitled data set"
LABEL_LENGTH = 255
PROSE_LENGTH = 64000
DEFAULT_ROLES = {"Label": "Full", "Detail": "Description"}
RELIABILITY = "ObservationConvenience"

STATUSES: dict[str, StatusCode] = {
    "DataUnavailable": "unknown",
    "NotApplicable": "inapplicable",
    "NotInterpretable": "not-interpretable",
    "ToBeChecked": "to-be-checked",
    "ToBeIgnored": "to-be-ignored",
    "DataWithheld": "withheld",
}
STATE_MODELS: dict[str, tuple[Link, bool]] = {
    "OrSet": ("or", False),
    "OrSeq": ("or", True),
    "AndSet": ("and", False),
    "AndSeq": ("and", True),
    "WithSeq": ("with", False),
    "Between": ("to", False),
}
MEASURES = {
    "Min": "min",
    "UMethLower": "low",
    "UMethCentral": "centre",
    "Mean": "mean",
    "Median": "median",
    "Mode": "mode",
    "UMethUpper": "high",
    "Max": "max",
    "SD": "sd",
    "N": "n",
}
MODIFIER_CLASSES: dict[str, ModifierKind] = {
    "Frequency": "frequency",
    "Certainty": "certainty",
    "Seasonal": "seasonal",
    "Diurnal": "diurnal",
    "TreatAsMisinterpretation": "misinterpretation",
    "OtherModifierClass": "other",
}
CHARACTER_TAGS = (
    "CategoricalCharacter",
    "QuantitativeCharacter",
    "TextCharacter",
    "SequenceCharacter",
)
CELL_TAGS = ("Categorical", "Quantitative", "TextChar", "Text", "Sequence")
PLAIN_COLLECTIONS = {
    "vouchers": ("Specimens", "Specimen"),
    "agents": ("Agents", "Agent"),
    "publications": ("Publications", "Publication"),
    "areas": ("GeographicAreas", "GeographicArea"),
    "audiences": ("Audiences", "Audience"),
}
"""By the data set's field."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


STATISTICS = words(
    """ObserverEstLower ObserverEstUpper ObserverEstCentral HMean GeoMean InterqMean Var SDP VarP
    MeanDev MeanDevMode CV CVC TotalRange InterqRange SEMean SEVar Skew Kurt PercLower PercUpper
    ConfIntervalLower ConfIntervalUpper SDRangeLower SDRangeUpper MinOC MaxOC TrimMean"""
)
"""The measures that have no field of their own."""

WRAPPERS = words(
    """Representation Links Scope TaxonNames TaxonHierarchies Specimens DescriptiveConcepts
    Characters CharacterTrees NaturalLanguageDescriptions CodedDescriptions IdentificationKeys
    Agents Publications GeographicAreas MediaObjects Audiences Nodes Synonyms States Mappings
    Modifiers ConceptStates Assumptions Default MeasurementUnit DependencyRules InapplicableIf
    OnlyApplicableIf SummaryData SampleData Ratings Leads Question"""
)
"""Elements that say nothing when they are empty."""

TARGETS = {
    **dict.fromkeys(("Agent", "TechnicalContact", "AdministrativeContact"), "Agent"),
    **dict.fromkeys(
        ("DescriptiveConcept", "Concept", "Part", "Stage", "OtherConcept"), "DescriptiveConcept"
    ),
    **dict.fromkeys(("State", "StateReference", "ToState", "From", "To"), "StateDefinition"),
    **dict.fromkeys(("Character", "Categorical", "Quantitative", "TextChar"), "Character"),
    **{tag: tag for tag in ("TaxonName", "Specimen", "GeographicArea", "MediaObject", "Modifier")},
    "Citation": "Publication",
}
"""The kind of object that each kind of reference points at."""

_HEAD = "Representation Links NextVersionBase * RevisionData"
_TERM = "Representation Links NextVersionBase * NaturalLanguage"
_CELL = "NextVersionBase * BasedOnSample Ratings MediaObject Note Status"
_NODE = "NaturalLanguage DependencyRules RecommendedModifiers RecommendedMeasures NextVersionBase *"
_CHILDREN = {
    "TechnicalMetadata": "Generator TechnicalContact AdministrativeContact NextVersionBase *",
    "Dataset": f"""{_HEAD} Owners IPRStatements Scope TaxonNames TaxonHierarchies Specimens
        TaxonOccurrences TaxonIdentifications Geolocalisations DescriptiveConcepts Characters
        CharacterTrees NaturalLanguageDescriptions CodedDescriptions IdentificationKeys Agents
        Publications GeographicAreas MediaObjects Audiences""",
    "Representation": "Label|Detail|MediaObject",
    "Scope": "TaxonName Citation Specimen GeographicArea Part Stage Sex OtherConcept",
    "TaxonName": f"""{_HEAD} NomenclaturalCode Rank CanonicalName CanonicalAuthorship
        ConceptSuffix Race TaxonPlacement""",
    "TaxonHierarchy": f"{_HEAD} Scope TaxonHierarchyType Nodes",
    "Specimen": f"{_HEAD} TaxonName IdentificationCertainty IsPreservedInCollection",
    "DescriptiveConcept": f"{_HEAD} Modifiers ConceptStates",
    "Modifier": f"{_TERM} ModifierClass ProportionRange",
    "StateDefinition": _TERM,
    "CategoricalCharacter": f"{_HEAD} States Mappings Assumptions",
    "QuantitativeCharacter": f"{_HEAD} Assumptions Mappings MeasurementUnit Default",
    "TextCharacter": _HEAD,
    "SequenceCharacter": f"""{_HEAD} Assumptions SequenceType SymbolLength GapSymbol
        EnableAmbiguitySymbols""",
    "Assumptions": """MeasurementScale NaturallyContinuous ValuesAreInteger Continuous
        PlausibleRange CircularDataRange""",
    "Default": "MeasurementUnitPrefix SignificantFigures DecimalPlaces",
    "CharacterTree": f"{_HEAD} Scope DesignedFor ShouldContainAllCharacters Nodes",
    "Node": f"Parent TaxonName Synonyms {_NODE} DescriptiveConcept",
    "CharNode": f"Parent {_NODE} Character",
    "DependencyRules": "OnlyApplicableIf InapplicableIf",
    "NaturalLanguageDescription": f"{_HEAD} Scope NaturalLanguageData",
    "CodedDescription": f"{_HEAD} Scope SummaryData SampleData",
    "Categorical": f"{_CELL} State",
    "Quantitative": f"{_CELL} Modifier Measure|PMeasure MeasurementUnitPrefix",
    "TextChar": f"{_CELL} Modifier Content",
    "Sequence": f"{_CELL} Sequence",
    "SamplingEvent": """Representation Links NextVersionBase * DateTime DateTimeSpanEnd
        GeographicArea Coordinates SamplingUnit""",
    "IdentificationKey": f"{_HEAD} Scope Question Leads",
    "Lead": """Parent Statement|MediaObject CodedStatements Question|TaxonName|Subkey|Reticulation
        NextVersionBase *""",
    "MediaObject": f"{_HEAD} Owners IPRStatements Type Source|EncodedData",
    "Audience": f"{_HEAD} ExpertiseLevel",
    **dict.fromkeys(("Agent", "Publication", "GeographicArea"), _HEAD),
}
ORDER = {
    parent: {
        tag: rank
        for rank, choice in enumerate(f"{children} NextVersion".split())
        for tag in choice.split("|")
    }
    for parent, children in _CHILDREN.items()
}
"""The rank of each child in its parent. "*" is the slot for other namespaces."""
