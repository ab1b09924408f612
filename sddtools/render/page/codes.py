from ...model import Code

PICTURES_REDUCED = Code(
    "pictures-reduced",
    "info",
    "The pictures were made smaller, so that all fit in the page.",
)
KEY_LEFT_OUT = Code(
    "key-left-out",
    "warning",
    "The page has no printed key, as the data set stores none and none can be built.",
)
