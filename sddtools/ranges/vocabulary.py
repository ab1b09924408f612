"""The words and signs of range notation, by the part that each plays."""

from ..text.frequency import RARE, SHARES

_PHRASES = {
    "dash": "-",
    "tilde": "~",
    "(": "(|[|{",
    ")": ")|]|}",
    ",": ",|;|、",
    "=": "=|:",
    "/": "/",
    "+": "+",
    "±": "±",
    "x": "x|×|*|by|х|✕|⨯",
    # Between two numbers these link them; before a lone one they make it an upper limit.
    "to": (
        "to|up to|upto|till|until|through|bis|bis zu|hasta|hasta de|usque ad|até|jusqu'à|jusqu'a"
        "|fino a|tot|до|至|到"
    ),
    "link": "à|a|ad|al",
    "from": "from|de|von|da|desde|van|от|od|ranging from|varying from",
    "between": "between|entre|zwischen|tra|fra|tussen|между",
    "and": "and|et|y|und|e|en|и|&",
    "or": "or|ou|o|ó|u|oder|of|vel|или|或",
    "at most": (
        "<|<=|≤|≦|⩽|at most|less than|fewer than|shorter than|smaller than|under|below|"
        "not more than|no more than|not exceeding|not over|reaching|atteignant|menos de|moins de|"
        "weniger als|höchstens|unter|meno di|au plus|менее|не более|达|可达|不超过|小于|不及"
    ),
    "at least": (
        ">|>=|≥|≧|⩾|at least|more than|greater than|longer than|larger than|over|above|"
        "exceeding|not less than|no less than|no fewer than|más de|mais de|plus de|au moins|"
        "al menos|mehr als|mindestens|über|più di|almeno|более|не менее|超过|大于|至少"
    ),
    "more": "more|longer|larger|greater|higher|taller|wider|más|mais|plus|mehr|più|более|更多|更长",
    "less": "less|fewer|shorter|smaller|lower|narrower|menos|moins|weniger|meno|менее|更少",
    "or more": "upwards|以上",
    "or less": "以下",
    "many": "many|numerous|several|∞|muchos|numerosos|nombreux|nombreuses|viele|多数",
    "few": "few",
    "about": (
        "≈|c|ca|cca|circa|about|approx|approximately|around|roughly|nearly|almost|more or less|"
        "env|environ|etwa|ungefähr|aprox|aproximadamente|unos|unas|cerca de|около|ок|约|約|大约"
    ),
    "or so": "or so|左右",
    "rarely": "|".join(phrase for phrase, share in SHARES.items() if share < RARE),
    "mostly": "|".join(phrase for phrase, share in SHARES.items() if share >= RARE),
    "mean": (
        "mean|means|average|averaging|on average|av|ave|avg|media|média|promedio|moyenne|moy|"
        "en moyenne|mittel|mittelwert|im mittel|в среднем|平均"
    ),
    "median": "median|mediana|médiane|mdn",
    "mode": "mode|modally|moda",
    "sd": "sd|s d|stdev|st dev|std|std dev|standard deviation|σ",
    "se": "se|s e|sem|standard error",
    "n": "n",
    "min": "minimum",
    "max": "max|maximum",
    "range": "range",
    "size": (
        "long|wide|broad|high|tall|thick|deep|across|length|width|height|depth|diam|diameter|ø|"
        "in diam|in diameter|in length|in width|in height|largo|ancho|alto|longitud|de largo|"
        "de ancho|de alto|de longitud|de altura|de diámetro|de diám|de long|de large|de haut|"
        "de diamètre|longueur|largeur|de comprimento|de largura|lang|breit|hoch|dick|länge|breite|"
        "breed|hoog|lungo|lunghe|lunghi|дл|шир|выс|длиной|шириной|长|長|宽|寬|高|厚|直径|径"
    ),
    # After a number, these would change what it says.
    "qualifier": (
        "not|no|non|never|none|nor|neither|except|excluding|but|unless|nicht|kein|pas|sauf|не|"
        "absent|lacking|missing|unknown|inapplicable|variable|with|half|halves|dozen|dozens|"
        "hundred|hundreds|thousand|thousands|million|millions|billion|mil|mille|k|万|千|百|"
        "tenths|thirds|quarters|hundredths|minus|negative|squared|nan|inf|infinity|ci|cv|iqr|"
        "variance|error|jan|feb|mar|apr|may|jun|jul|aug|sep|sept|oct|nov|dec"
    ),
}

KINDS = {phrase: kind for kind, phrases in _PHRASES.items() for phrase in phrases.split("|")}
"""The part played by each phrase, in lower case and without full stops."""

_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve"
COUNTS = {word: number for number, word in enumerate(_COUNTS.split())}
