"""Our YAML format, whole or as an overlay on other data. docs/yaml.md describes it."""

from .reader import read
from .writer import write
