"""The English of descriptions that is no matter of taxonomy, and so is not in the glossary."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = word_set(
    "the a an its their both each all most some any several many few numerous this another le la "
    "les l un une el los las o os as um uma der die das ein eine"
)
BRINGS_IN = word_set("with bearing having has have without into avec con com mit cum")
"""What follows these is another part, which a figure may then be about."""
PLACES = word_set(
    "at on in near from towards toward along around between among beyond above below beneath "
    "under over across through throughout within inside outside behind before after of to by for "
    "per than as like except excluding including against onto up when where while until if upon "
    "via beside besides underneath during despite past de du des da do dos"
)
SIZES = word_set("long short thick thin large small")
LINKS = word_set("and or and/or but then nor et ou y e und oder")
VERBS = word_set(
    "is are was were has have had may can could would should will does it occur occurs shows "
    "possesses allows becomes bears begins consists contains develops exceeds extends indicates "
    "lacks measures presents reaches varies appears seems differs resembles includes comprises "
    "arises continues narrows widens tapers lies occupies originates runs opens joins averages "
    "appear bear develop extend possess"
)
GRAMMAR = (ARTICLES | BRINGS_IN | PLACES | LINKS | VERBS) | word_set(
    "we our my be been being they them these those which that whose whereas although though "
    "because since "
    "not no never also only so such otherwise more less fewer very somewhat rather quite almost "
    "much well even still always again there together apart about ca c times x here however thus "
    "therefore either neither other others same ± half none both ones become measure ranges once "
    "thence thereafter twice respectively just least follows"
)
PROPERTIES = {
    "length": "length", "lengths": "length", "lenght": "length", "longueur": "length",
    "longitud": "length", "comprimento": "length", "länge": "length",
    "width": "width", "widths": "width", "breadth": "width", "largeur": "width", "anchura": "width",
    "largura": "width", "breite": "width",
    "height": "height", "hauteur": "height", "altura": "height", "höhe": "height",
    "diameter": "diameter", "diameters": "diameter", "diam": "diameter", "durchmesser": "diameter",
    "thickness": "thickness", "depth": "depth", "size": "size", "sizes": "size",
    "wingspan": "span", "expanse": "span", "number": "count", "count": "count", "ratio": "ratio",
    "ratios": "ratio", "index": "ratio", "distance": "distance", "distances": "distance",
    "interdistances": "distance", "weight": "weight", "mass": "weight",
}  # fmt: skip
LETTERS = {"L": "length", "W": "width", "H": "height", "D": "diameter"}
TOPICS = word_set(
    "description redescription colour color colouration coloration measurements dimensions "
    "structure texture sculpture morphology habit habitus shape form variation variability general "
    "holotype paratype paratypes lectotype neotype allotype syntype syntypes specimen specimens "
    "species outline appearance aspect life alcohol range average mean consistency fig figs figure "
    "imago adults characters preservation tinge tint taxa remainder rest "
    "proportions sexes measurement features characteristics presence"
)
"""Nouns that are no part."""
PLAIN_NOUNS = word_set(
    "arch arm band bar bay bead bend border boss bridge brush bulge bundle canal case centre "
    "center chamber cheek cluster collar column comb cord corner cover crest crown cup cusp digit "
    "dot duct egg end fang field finger flange flank flap fringe furrow gap girdle groove group "
    "guard gut hand heart hood horn hump intestine jaw joint knob layer mantle mark marking "
    "membrane mesh midline neck notch orbit organ oviduct pad pair palm part patch peg piece pit "
    "point pouch process prong remnant ridge rim rod row sac scale shaft shield shoulder skin "
    "slit snout socket space stomach streak strip temple thickening tissue toe tongue tuft whorl "
    "zone"
)
"""Those whose endings would mislead, or say nothing."""
PLAIN_ADJECTIVES = word_set(
    "large small long short wide broad narrow thin thick high low tall deep shallow pale dark "
    "light bright fine coarse faint weak strong sharp blunt full dry wet fresh old young big tiny "
    "bare hard near larger smaller longer shorter wider broader narrower thinner thicker higher "
    "paler darker lighter denser finer coarser sparser greater deeper stouter stronger weaker "
    "bigger closer shallower common rare scarce clear close cut set borne split spread held left "
    "made seen found worn grown lost uniform brittle whole total overall medium minimum maximum "
    "plus extra due new single double multiple major minor pure known unknown parallel complete "
    "incomplete extreme uneven vague discrete obscure true steep abrupt ripe given shown "
    "snout-vent snout–vent max min approximate proper"
)
