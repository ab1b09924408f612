"""Telling a descriptive word from a proper name, when both begin with a capital."""

import re

_COMMON_WORD = re.compile(
    r"yes|no|not|none|true|false|with|without|present|absent|male|female|adult|white|black|red"
    r"|green|blue|yellow|brown|gr[ae]y|orange|pink|purple|pale|dark|small|medium|large|short|long"
    r"|round|smooth|rough|hairy|dense|sparse|flat|straight|simple|entire|acute|obtuse|convex"
    r"|concave|opposite|one|two|three|very|more|less|other"
    r"|\w{2,}(?:ate|ed|ar|ic|ous|ing|al|oid|form|ent|ose|less|ly|ish|ile)"
)


def is_common_word(word: str) -> bool:
    """By its ending, for the most part. It is in lower case."""
    return bool(_COMMON_WORD.fullmatch(word))
