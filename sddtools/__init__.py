"""Taxonomists' descriptive data: convert, validate and use DELTA, SDD and YAML."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from .checks import Difference as Difference
    from .converting import Conversion as Conversion
    from .converting import convert as convert
    from .converting import write as write
    from .editing.merge import Merged as Merged
    from .editing.merge import merge as merge
    from .editing.subset import subset as subset
    from .estimating import estimate as estimate
    from .identify import Identifier as Identifier
    from .inspecting import Info as Info
    from .inspecting import diff as diff
    from .inspecting import info as info
    from .inspecting import validate as validate
    from .io.loading import find_sources as find_sources
    from .io.loading import load as load
    from .io.loading import read as read
    from .io.loading import read_all as read_all
    from .keys.api import build_key as build_key
    from .keys.api import compare_criteria as compare_criteria
    from .keys.api import prepare_key as prepare_key
    from .keys.rules.building import build_rules as build_rules
    from .keys.rules.export import write_rules as write_rules
    from .keys.statistics import key_statistics as key_statistics
    from .matrix import Matrix as Matrix
    from .model import DataError as DataError
    from .model import Dataset as Dataset
    from .model import Diagnostic as Diagnostic
    from .model import SddtoolsError as SddtoolsError
    from .model import UsageError as UsageError
    from .render.descriptions import describe as describe
    from .render.descriptions.comparing import diagnose as diagnose
    from .render.descriptions.comparing import differences as differences
    from .render.keys import write_key as write_key
    from .render.page import build_page as build_page
    from .render.plots import Plot as Plot
    from .render.plots import plot as plot
    from .specimens.summarizing import Summary as Summary
    from .specimens.summarizing import summarize as summarize

# Each name is imported when first used, so that a command pays only for what it needs.
_EXPORTS = {
    "checks": ("Difference",),
    "converting": ("Conversion", "convert", "write"),
    "editing.merge": ("Merged", "merge"),
    "editing.subset": ("subset",),
    "identify": ("Identifier",),
    "inspecting": ("Info", "diff", "info", "validate"),
    "keys.api": ("build_key", "compare_criteria", "prepare_key"),
    "keys.statistics": ("key_statistics",),
    "keys.rules.building": ("build_rules",),
    "keys.rules.export": ("write_rules",),
    "io.loading": ("find_sources", "load", "read", "read_all"),
    "matrix": ("Matrix",),
    "model": ("DataError", "Dataset", "Diagnostic", "SddtoolsError", "UsageError"),
    "estimating": ("estimate",),
    "render.descriptions": ("describe",),
    "render.descriptions.comparing": ("diagnose", "differences"),
    "render.keys": ("write_key",),
    "render.page": ("build_page",),
    "render.plots": ("Plot", "plot"),
    "specimens.summarizing": ("Summary", "summarize"),
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'sddtools' has no attribute {name!r}")
        return getattr(import_module(f".{_MODULE_OF[name]}", __name__), name)

    def __dir__():
        return __all__
