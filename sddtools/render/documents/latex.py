"""A whole LaTeX document, for pdfLaTeX, XeLaTeX or LuaLaTeX."""

import re

from .blocks import Document, Heading, Line, Link, Paragraph, Table, printable

_PREAMBLE = r"""\documentclass[a4paper,11pt]{article}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\else\usepackage{fontspec}\fi
\usepackage[margin=25mm]{geometry}
\usepackage{longtable}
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
_LIGATURE = re.compile(r"([-,'])(?=\1)")


def write(document: Document) -> str:
    parts = [_PREAMBLE]
    if document.title:
        parts.append(rf"\section*{{{_line(document.title)}}}")
    for block in document.sections():
        if isinstance(block, Heading):
            parts.append(rf"\{'sub' * block.level}section*{{{_line(block.text)}}}")
        elif isinstance(block, Paragraph):
            parts.append(f"\n{_line(block.text)}\n")
        elif isinstance(block, Table):
            parts.append(_table(block))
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
    return "\n".join([*parts, "\\end{document}\n"])


def _table(table: Table) -> str:
    count = len(table.header)
    column = rf"p{{\dimexpr\linewidth/{count}-2\tabcolsep\relax}}"
    head, *rows = (" & ".join(map(_line, row)) + r" \\" for row in (table.header, *table.rows))
    opening = rf"\begin{{longtable}}{{*{{{count}}}{{{column}}}}}"
    return "\n".join([opening, rf"\hline {head} \hline\endhead", *rows, r"\hline\end{longtable}"])


def _line(line: Line) -> str:
    result = ""
    for piece in line:
        text = _LIGATURE.sub(r"\1{}", printable(piece.text).translate(_LITERAL))
        if isinstance(piece, Link):
            text = rf"\hyperlink{{{piece.anchor}}}{{{text}}}"
        else:
            for style in sorted(piece.styles):
                text = rf"\{_COMMANDS[style]}{{{text}}}"
        result += text
    return result
