from ...model import Code

PICTURE_LEFT_OUT = Code(
    "picture-left-out",
    "warning",
    "A picture is not in the page: it is missing, outside the data set's folder, too large, or "
    "not an image.",
    "Put pictures in the data set's folder or its images folder, or give http(s) addresses.",
)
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
