"""Small, consistent data sets that use the whole model, with what real files lack."""

from decimal import Decimal

from hypothesis import strategies as st

from sddtools import model as m
from sddtools.model import distributions as d
from sddtools.model import replace
from sddtools.model.text import escape

WORDS = [
    *["leaf", "red", "no", "null", "010", "1.", "U", "V", "-", "?", "a:b", "1,2", "(<3)", "and/or"],
    *["/", "<", ">", "*", "#", "\\", "&", "|", "{", "}", '"', "'", "&amp;", "<i>", "<note>", "]]>"],
    *["*SHOW", "#2.", "\\par", "|mRNA", "é", "–", "葉", "лист", "φύλλο", "ورقة", "𝛼", "♀", "µm"],
]
TAGS = [("<i>", "</i>"), ("<b>", "</b>"), ("<sub>", "</sub>")]
TAGS += [("<note>", "</note>"), ("<note>seen <note>", "</note></note>")]


def sometimes(strategy, otherwise, odds=4):
    return st.integers(1, odds).flatmap(lambda n: strategy if n == odds else st.just(otherwise))


def some(strategy, most=2):
    return st.lists(strategy, max_size=most).map(tuple)


def subset(members, least=1):
    return st.lists(st.sampled_from(members), min_size=least, max_size=3, unique=True)


words = st.builds(
    lambda joint, parts: escape(joint.join(parts)),
    st.sampled_from([" ", ""]),
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=3),
)
tagged = st.builds(
    lambda a, b, tag: f"{a} {tag[0]}{b}{tag[1]}", words, words, st.sampled_from(TAGS)
)
markup = words | tagged
translated = st.builds(
    lambda a, b: (m.Wording(text=a), m.Wording(text=b, language="fr")), markup, markup
)
texts = words | tagged | translated
notes = sometimes(texts, "")
flags = sometimes(st.just(True), False)
shares = st.sampled_from(["0.05", "0.25", "0.5", "1"]).map(Decimal)
weights = sometimes(st.sampled_from(["0", "2.5", "5", "7", "10"]).map(Decimal), None)
positive = st.sampled_from([0.1, 1.0, 2.5, 1e-7])
simple = (
    st.builds(d.Normal, mean=positive, sd=positive)
    | st.builds(d.StudentT, location=positive, scale=positive, df=positive)
    | st.builds(d.TruncatedNormal, location=positive, scale=positive, low=st.just(0.0))
    | st.builds(d.LogNormal, mu=positive, sigma=positive)
    | st.builds(d.Gamma, shape=positive, scale=positive)
    | st.builds(d.Uniform, low=st.just(-1.0), high=positive)
)
distributions = simple | st.builds(
    d.Mixture, parts=st.tuples(simple, simple), weights=st.just((0.25, 0.75))
)
# With no basis they are the user's own; one that did not match its range would be made again.
estimates = st.builds(
    m.Estimate, mean=positive, sd=positive, method=st.just("wan"), distribution=distributions
)
MODIFIERS = (
    m.Modifier(id="rare", label="rarely", kind="frequency", lower=Decimal(0), upper=Decimal("0.2")),
    m.Modifier(id="mistaken", label="by mistake", kind="misinterpretation"),
)
modifiers = sometimes(
    st.sampled_from(MODIFIERS).map(lambda x: (m.ModifierUse(modifier=x.id),)), (), 8
)
statuses = st.builds(m.Status, code=st.sampled_from(m.StatusCode.__args__), note=notes)
media = sometimes(
    st.builds(lambda name: (m.Media(source=name),), st.sampled_from(["a.gif", "b c.jpg"])), (), 8
)


@st.composite
def measurements(draw, whole):
    fields = draw(
        st.sampled_from(
            [
                ["centre"],
                ["low", "high"],
                ["min", "low", "centre", "high", "max"],
                ["low", "high", "max"],
                ["min", "max"],
                ["min", "median", "max"],
                ["mean"],
                ["high"],
            ]
        )
    )
    places = 0 if whole else draw(st.integers(0, 2))
    figures = sorted(draw(st.integers(-30, 300)) for _ in fields)
    extra = st.sampled_from(
        [
            {"sd": Decimal("1.5"), "n": Decimal(19)},
            {
                "statistics": (
                    m.Statistic(type="PercLower", value=Decimal(2), parameter=Decimal(10)),
                )
            },
            {"open_high": True},
            {"approximate": True},
            {"credibility": 0.99},
            {"unit_prefix": "micro"},
        ]
    )
    return m.Measurement(
        **{f: Decimal(x).scaleb(-places) for f, x in zip(fields, figures, strict=True)},
        **draw(sometimes(extra, {})),
        distribution=draw(sometimes(distributions, None, 8)),
        note=draw(notes),
        modifiers=draw(modifiers),
    )


@st.composite
def cells(draw, character):
    links = ["or", "and"]
    if character.categorical:
        links += ["to", "with"]
        shared = draw(flags)
        values = [
            m.StateValue(
                state=state,
                frequency=draw(shares) if shared else None,
                note=draw(notes),
                modifiers=draw(modifiers),
            )
            for state in draw(subset([state.id for state in character.states], 0))
        ]
    elif character.numeric:
        values = list(draw(some(measurements(character.type == "integer"))))
    else:
        values = [m.TextValue(text=draw(texts if character.type == "text" else st.just("ACGT")))]
    values[1:] = (replace(value, link=draw(st.sampled_from(links))) for value in values[1:])
    if draw(flags):
        values.insert(draw(st.sampled_from([len(values), 0])), draw(statuses))
    rating = st.builds(m.Rating, context=st.just("Repeatability"), rating=st.integers(1, 5))
    return m.Cell(
        values=tuple(values),
        note=draw(notes),
        ranked=character.categorical and draw(flags),
        ratings=draw(sometimes(st.tuples(rating), (), 8)),
        media=draw(media),
        estimate=draw(sometimes(estimates, None)) if character.numeric else None,
        others=draw(sometimes(st.tuples(cells(character)), (), 12)),
    )


def ids(number):
    """Not all of them are XML names."""
    return st.sampled_from(["x{}", "leaf_{}", "{} a", "葉{}"]).map(lambda form: form.format(number))


@st.composite
def characters(draw, number, earlier):
    kind = draw(st.sampled_from(m.CharacterType.__args__))
    character = m.Character(
        id=draw(ids(number)),
        label=draw(texts),
        detail=draw(notes),
        media=draw(media),
        type=kind,
        mandatory=draw(flags),
        excluded=draw(flags),
        reliability=draw(weights),
        heading=draw(notes),
        subheading=draw(notes),
    )
    if character.categorical:
        own = [f"{character.id}.s{n}" for n in range(draw(st.integers(1, 4)))]
        implicit = draw(sometimes(st.sampled_from(own), "", 2))
        character = replace(
            character,
            states=tuple(m.State(id=s, label=draw(texts), detail=draw(notes)) for s in own),
            exclusive=draw(flags),
            implicit=implicit,
            implicit_if_named=implicit and draw(sometimes(st.sampled_from(own), "")),
            key_states=(m.KeyState(states=tuple(own[:2])),) * draw(flags),
        )
    elif character.numeric:
        cut = Decimal(draw(st.integers(-3, 3)))
        character = replace(
            character,
            unit=draw(st.sampled_from(["", "m"]) | texts),
            unit_prefix=draw(sometimes(st.just("milli"), "")),
            key_states=(m.KeyState(high=cut), m.KeyState(low=cut)) * draw(flags),
            use_normal_values=draw(flags),
            error=draw(sometimes(shares, None)),
            percent_error=draw(sometimes(shares, None)),
            decimal_places=draw(sometimes(st.integers(0, 3), None)),
        )
    if controllers := [c for c in earlier if c.categorical]:
        conditions = st.sampled_from(controllers).flatmap(
            lambda c: subset([s.id for s in c.states]).map(
                lambda s: m.Condition(character=c.id, states=tuple(s))
            )
        )
        effects = st.sampled_from(["inapplicable", "applicable"])
        rules = draw(some(st.builds(m.Rule, effect=effects, conditions=some(conditions))))
        known = {c.id: (index, c) for index, c in enumerate(earlier)}
        character = replace(character, rules=m.canonical_rules(rules, known))
    return character


@st.composite
def taxa(draw, number, defined, earlier):
    mains = [taxon.id for taxon in earlier if not taxon.variant_of]
    samples = ()
    if measured := [c for c in defined if c.numeric and draw(flags)]:
        row = {c.id: m.Cell(values=(m.Measurement(centre=draw(shares) * 20),)) for c in measured}
        samples = (m.Sample(id=f"sample{number}", specimens=(m.Specimen(cells=row),)),)
    return m.Taxon(
        id=draw(ids(100 + number)),
        label=draw(texts),
        detail=draw(notes),
        media=draw(media),
        cells={c.id: draw(cells(c)) for c in defined if not draw(flags)},
        variant_of=draw(sometimes(st.sampled_from(mains), "", 3)) if mains else "",
        abundance=draw(weights),
        excluded=draw(flags),
        heading=draw(notes),
        samples=samples,
    )


@st.composite
def datasets(draw):
    defined, rows = [], []
    for number in range(draw(st.integers(1, 4))):
        defined.append(draw(characters(number, defined)))
    for number in range(draw(st.integers(1, 3))):
        rows.append(draw(taxa(number, defined, rows)))
    dataset = m.Dataset(
        label=draw(notes),
        detail=draw(notes),
        language=draw(st.sampled_from(["", "en", "ja"])),
        characters=tuple(defined),
        taxa=tuple(rows),
        concepts=(m.Concept(id="words", label="modifiers", modifiers=MODIFIERS),),
    )
    if draw(flags):
        nodes = (
            m.TreeNode(id="n1", concept="words"),
            m.TreeNode(id="", parent="n1", character=defined[0].id),
        )
        dataset = replace(dataset, trees=(m.CharacterTree(id="t", label=draw(texts), nodes=nodes),))
    if draw(flags):
        names = tuple(m.TaxonName(id=key, label=draw(texts)) for key in ("genus", "species"))
        nodes = (
            m.HierarchyNode(id="h1", name="genus"),
            m.HierarchyNode(id="h2", parent="h1", name="species"),
        )
        leads = (
            m.Lead(id="l1", statement=draw(texts), name="species", taxa=(rows[0].id,)),
            m.Lead(
                id="l2",
                statement=draw(texts),
                name="genus",
                answers=(m.Answer(character=defined[0].id),),
            ),
        )
        dataset = replace(
            dataset,
            taxa=(replace(rows[0], scope=m.Scope(names=("species",))), *rows[1:]),
            names=names,
            hierarchies=(m.Hierarchy(id="h", label=draw(texts), nodes=nodes),),
            keys=(m.StoredKey(id="k", label=draw(texts), leads=leads),),
        )
    return dataset
