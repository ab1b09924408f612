"""One HTML file that needs nothing else."""

from base64 import b64encode
from html import escape

from .blocks import (
    Document,
    Heading,
    KeyRow,
    Line,
    Link,
    Paragraph,
    Picture,
    Rows,
    Table,
    printable,
    text_of,
)

KEY_STYLE = """
.key { margin: 1em 0; }
.lead { display: flex; padding: .1em 0; break-inside: avoid; scroll-margin-top: 30vh; }
.lead.opens { margin-top: .6em; }
.lead.keep { break-after: avoid; }
.lead:target { --paper: #fdf3c8; background: var(--paper); color: #1b1b1b; }
.lead .no { flex: none; width: var(--hang); padding-right: .3em; }
.lead .says { flex: 1; min-width: 0; display: flow-root; position: relative; }
.lead .says.ends::before { content: ""; position: absolute; inset: auto 0 .35em;
  border-bottom: 2px dotted #999; }
.lead .says > span { position: relative; background: var(--paper, #fff);
  -webkit-print-color-adjust: exact; print-color-adjust: exact; }
.lead .text { padding-right: .3em; }
.lead .end { float: right; max-width: 80%; padding-left: .4em; margin-left: 1.5em;
  text-align: right; }
.lead a { color: #14508c; text-decoration: none; }
.lead a:hover, .lead a:focus { text-decoration: underline; }
@media print { .lead a { color: inherit; } }
"""
_UPRIGHT = 85
"""Letters across a printed page."""
_PAGE_STYLE = """
body { font: 1.05rem/1.4 Georgia, "Times New Roman", serif; color: #1b1b1b; background: #fff;
  max-width: 48em; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word; }
h1 { font-size: 1.5em; } h2 { font-size: 1.15em; margin-top: 1.8em; } h3 { font-size: 1em; }
h1, h2, h3 { break-after: avoid; }
sub, sup { line-height: 0; }
table { border-collapse: collapse; margin: 1em 0; border-block: 1px solid; }
th, td { text-align: left; vertical-align: top; padding: .15em 1em .15em 0; }
th { border-bottom: 1px solid; }
th, td { overflow-wrap: normal; }
table.wide { display: block; overflow-x: auto; font-size: .85em; page: turned; }
figure { margin: 1em 0; break-inside: avoid; } img { max-width: 100%; max-height: 20cm; }
@page { margin: 2cm; }
@page turned { size: landscape; }
@media print { table.wide { display: table; } }
@media print { body { font-size: 10.5pt; max-width: none; margin: 0; padding: 0; } }
"""


def write(document: Document) -> str:
    language = f' lang="{escape(printable(document.language))}"' if document.language else ""
    title = f"<h1>{inline(document.title)}</h1>\n" if document.title else ""
    return (
        f'<!DOCTYPE html>\n<html{language}>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(text_of(document.title))}</title>\n"
        f"<style>{_PAGE_STYLE}{KEY_STYLE}</style>\n</head>\n<body>\n"
        f"{title}{fragment(document)}\n</body>\n</html>\n"
    )


def fragment(document: Document) -> str:
    """The blocks alone, for a page that has KEY_STYLE."""
    parts = []
    for block in document.sections():
        if isinstance(block, Heading):
            parts.append(f"<h{block.level + 1}>{inline(block.text)}</h{block.level + 1}>")
        elif isinstance(block, Paragraph):
            parts.append(f"<p>{inline(block.text)}</p>")
        elif isinstance(block, Table):
            head = "".join(f'<th scope="col">{inline(cell)}</th>' for cell in block.header)
            is_wide, _ = block.fitted(_UPRIGHT, _UPRIGHT, 2)
            parts.append('<table class="wide">' if is_wide else "<table>")
            parts.append(f"<thead><tr>{head}</tr></thead>")
            for cells in block.rows:
                parts.append(f"<tr>{''.join(f'<td>{inline(cell)}</td>' for cell in cells)}</tr>")
            parts.append("</table>")
        elif isinstance(block, Picture):
            kind = "png" if block.content.startswith(b"\x89PNG") else "jpeg"
            source = f"data:image/{kind};base64,{b64encode(block.content).decode()}"
            parts.append(f'<figure><img src="{source}" alt="{escape(text_of(block.caption))}">')
            parts.append(f"<figcaption>{inline(block.caption)}</figcaption></figure>")
        else:
            parts.append(f'<div class="key" style="--hang:{block.hang - 0.5}ch">')
            parts += [*(_row(row, block) for row in block.rows), "</div>"]
    return "\n".join(parts)


def _row(row: KeyRow, rows: Rows) -> str:
    classes = "lead" + " opens" * row.opens + " keep" * row.keep_with_next
    anchor = f' id="{row.anchor}"' if row.anchor else ""
    indent = f' style="margin-left:{rows.indent(row, 2.5, 40):.3g}%"' if row.depth else ""
    end = f' <span class="end">{inline(row.end)}</span>' if row.end else ""
    label = inline(row.label).replace(",", ",<wbr>")
    return (
        f'<div class="{classes}"{anchor}{indent}><span class="no">{label}</span> '
        f'<span class="says{" ends" * bool(end)}"><span class="text">{inline(row.text)}</span>'
        f"{end}</span></div>"
    )


def inline(line: Line) -> str:
    result = ""
    for piece in line:
        text = escape(printable(piece.text))
        if isinstance(piece, Link):
            text = f'<a href="#{piece.anchor}">{text}</a>'
        else:
            for style in sorted(piece.styles):
                text = f"<{style}>{text}</{style}>"
        result += text
    return result
