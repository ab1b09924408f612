"""A whole LaTeX document, for pdfLaTeX, XeLaTeX or LuaLaTeX."""

import re

from ...model.text import Run
from .blocks import Document, Heading, Line, Link, Paragraph, Picture, Table, printable

_PREAMBLE = r"""\documentclass[a4paper,11pt]{article}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\else\usepackage{fontspec}\fi
\usepackage[margin=25mm]{geometry}
\usepackage{longtable,array,graphicx,pdflscape}
\usepackage[hidelinks]{hyperref}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\setlength{\emergencystretch}{3em}
% \lead{indent}{room for the label}{label}{text}
\newcommand{\lead}[4]{{\parskip=0pt \leftskip=\dimexpr#1+#2\relax \rightskip=0pt plus 4em
  \noindent\hskip-#2\sbox0{#3\ }\ifdim\wd0>#2\usebox0\else\makebox[#2][l]{#3}\fi#4\par}}
\newcommand{\leadend}[1]{\nobreak\hfil\penalty200\hfilneg\hbox{}\nobreak
  \leaders\hbox to .44em{\hss.\hss}\hskip 1.5em plus 1fill\nobreak\ #1%
  \parfillskip=0pt \finalhyphendemerits=0 }
\frenchspacing
\begin{document}"""
_COMMANDS = {
    "i": "textit",
    "b": "textbf",
    "u": "underline",
    "sub": "textsubscript",
    "sup": "textsuperscript",
}
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma "
    "sigma tau upsilon phi chi psi omega"
)
_MATHS = {chr(0x3B1 + n): name for n, name in enumerate(_GREEK.split()) if name != "-"} | {
    "≤": "leq",
    "≥": "geq",
    "≈": "approx",
    "≠": "neq",
    "∞": "infty",
    "Δ": "Delta",
}
_LITERAL = str.maketrans(
    {letter: f"\\{letter}" for letter in "#$%&_{}"}
    | {letter: f"\\ensuremath{{\\{name}}}" for letter, name in _MATHS.items()}
    | {letter: f"{{{letter}}}" for letter in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
        "−": r"\ensuremath{-}",
        "′": r"\ensuremath{'}",
        "″": r"\ensuremath{''}",
    }
)
_UPRIGHT, _TURNED, _GAP = 85, 132, 3
"""In letters: the width of a page either way, and the room between columns."""
_RAGGED = r">{\raggedright\arraybackslash\hyphenpenalty=10000 \exhyphenpenalty=10000 }"
_BEFORE_UNIT = re.compile(r"(?<=[\d)]) (?=[µmcdk]?m\b)")
_LIGATURE = re.compile(r"([-,'])(?=\1)")


def write(document: Document) -> str:
    parts = [_PREAMBLE]
    if document.title:
        parts.append(rf"\section*{{{_line(document.title)}}}")
    was_turned = False
    for block, is_turned in document.paged(_UPRIGHT, _TURNED, _GAP):
        if is_turned != was_turned:
            parts.append(r"\begin{landscape}" if is_turned else r"\end{landscape}")
        was_turned = is_turned
        if isinstance(block, Heading):
            parts.append(rf"\{'sub' * block.level}section*{{{_line(block.text)}}}")
        elif isinstance(block, Paragraph):
            parts.append(f"\n{_line(block.text)}\n")
        elif isinstance(block, Table):
            parts.append(_table(block, _TURNED if is_turned else _UPRIGHT))
        elif isinstance(block, Picture):
            parts.append(_picture(block))
        else:
            for row in block.rows:
                anchor = rf"\hypertarget{{{row.anchor}}}{{}}" if row.anchor else ""
                end = rf"\leadend{{{_line(row.end)}}}" if row.end else ""
                parts.append(
                    "\\medskip\n" * row.opens
                    + rf"\lead{{{block.indent(row, 1, 14):.2f}em}}{{{block.hang * 0.55:.2f}em}}"
                    + f"{{{_line(row.label)}}}{{{anchor}{_line(row.text)}{end}}}"
                    + r"\nopagebreak" * row.keep_with_next
                )
    return "\n".join([*parts, *[r"\end{landscape}"] * was_turned, "\\end{document}\n"])


def _picture(picture: Picture) -> str:
    """The file is included if it lies beside the document, and its name is safe to give TeX."""
    name = _line([Run(picture.name)])
    shown = rf"\fbox{{{name}}}"
    if re.fullmatch(r"[\w/ .-]+\.(?:png|jpe?g)", picture.name, re.IGNORECASE | re.ASCII):
        size = r"width=\linewidth,height=.45\textheight,keepaspectratio"
        included = rf"\includegraphics[{size}]{{{picture.name}}}"
        shown = rf"\IfFileExists{{{picture.name}}}{{{included}}}{{{shown}}}"
    return rf"\begin{{center}}{shown}\par\nopagebreak {_line(picture.caption)}\end{{center}}"


def _table(table: Table, room: int) -> str:
    widths = [width + _GAP for width in table.widths(room - _GAP * len(table.header))]
    columns = "".join(
        rf"{_RAGGED}p{{\dimexpr{width / sum(widths) - 0.0005:.3f}\linewidth-2\tabcolsep\relax}}"
        for width in widths
    )
    head, *rows = (" & ".join(map(_line, row)) + r" \\" for row in (table.header, *table.rows))
    opening = rf"{{\small\begin{{longtable}}{{{columns}}}"
    return "\n".join([opening, rf"\hline {head} \hline\endhead", *rows, r"\hline\end{longtable}}"])


def _line(line: Line) -> str:
    result = ""
    for piece in line:
        text = _LIGATURE.sub(r"\1{}", printable(piece.text).translate(_LITERAL))
        text = _BEFORE_UNIT.sub("~", text)
        if isinstance(piece, Link):
            text = rf"\hyperlink{{{piece.anchor}}}{{{text}}}"
        else:
            for style in sorted(piece.styles):
                text = rf"\{_COMMANDS[style]}{{{text}}}"
        result += text
    return result
