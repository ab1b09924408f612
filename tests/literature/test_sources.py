"""One small revision, in every kind of file."""

import zipfile

import docx
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

import sddtools
from sddtools.model import DataError

SPECIES = {
    "Rosa alba": "Stems 1–2 m tall. Leaves lanceolate, 3–5 cm long.",
    "Rosa nana": "Stems 0.2–0.4 m tall. Leaves ovate, 1–2 cm long.",
}
DIAGNOSIS = "Petals 90 mm long."


def each(form):
    return "".join(
        form.format(name=n, text=t, genus=n[:4], epithet=n[5:], other=DIAGNOSIS)
        for n, t in SPECIES.items()
    )


TEXTS = {
    "plain.txt": each("{name}\n{text}\n\n"),
    "run-on.txt": each("{name} L. {text}\n\n"),
    "wrapped.txt": each(
        "1. {name} L., Sp. Pl. 1: 4. 1753.\nDiagnosis. {other}\nDescription. {text}\nRemarks. "
        "{other}\n"
    ).replace("lanceolate", "lanceo-\nlate"),
    "a.md": each("## *{name}* L.\n\n**Diagnosis.** {other}\n\n### Description\n\n{text}\n\n"),
    "a.html": "<html><body>"
    + each("<h2><i>{name}</i></h2><p>{text}</p><p>Type: Kew, 30 m.</p>")
    + "</body></html>",
    "taxpub.xml": '<article xmlns:tp="http://www.plazi.org/taxpub">'
    + each(
        "<tp:taxon-treatment><tp:nomenclature><tp:taxon-name>{name}</tp:taxon-name></tp:nomenclature>"
        '<tp:treatment-sec sec-type="Diagnosis"><p>{other}</p></tp:treatment-sec>'
        '<tp:treatment-sec sec-type="Description"><p>{text}</p></tp:treatment-sec>'
        "</tp:taxon-treatment>"
    )
    + "</article>",
    "plazi.xml": "<document>"
    + each(
        '<treatment><subSubSection type="nomenclature"><taxonomicName genus="{genus}" '
        'species="{epithet}"/>'
        '</subSubSection><subSubSection type="description"><paragraph>{text}</paragraph>'
        "</subSubSection>"
        '<subSubSection type="materials_examined"><paragraph>{other}</paragraph></subSubSection>'
        "</treatment>"
    )
    + "</document>",
    "a.csv": "id,species,diagnosis,description\n" + each('7,{name} L.,{other},"{text}"\n'),
}


def assert_read(path):
    result = sddtools.extract(path)
    assert result.to_json()["taxa"] == list(SPECIES)
    assert [one["text"] for one in result.measurements] == [
        "1–2 m tall",
        "3–5 cm long",
        "0.2–0.4 m tall",
        "1–2 cm long",
    ]
    assert [one["states"] for one in result.states] == [["lanceolate"], ["ovate"]]


@pytest.mark.parametrize("name", TEXTS)
def test_text_and_markup(tmp_path, name):
    (tmp_path / name).write_text(TEXTS[name], encoding="utf-8")
    assert_read(tmp_path / name)
    assert name.endswith(".csv") or len(sddtools.read(tmp_path / name).characters) == 3


def test_word(tmp_path):
    document = docx.Document()
    for name, text in SPECIES.items():
        document.add_heading(f"{name} Mill., sp. nov.")
        document.add_paragraph(f"Description: {text}")
        document.add_paragraph(f"Notes: {DIAGNOSIS}")
    document.save(tmp_path / "a.docx")
    assert_read(tmp_path / "a.docx")
    assert len(sddtools.read(tmp_path / "a.docx").taxa) == 2


def test_a_pdf_in_columns_with_running_heads(tmp_path):
    pages = [
        [["Rosa alba L.", "Stems 1–2 m tall. Leaves"], ["lanceo-", "late, 3–5"]],
        [["cm long.", "Rosa nana L.", "Stems 0.2–0.4 m tall."], ["Leaves ovate, 1–2 cm long."]],
    ]
    with PdfPages(tmp_path / "a.pdf") as pdf:
        for number, columns in enumerate(pages, 11):
            figure = Figure()
            figure.text(0.1, 0.95, f"Rose Studies {number}")
            for x, lines in zip((0.05, 0.55), columns, strict=True):
                for row, line in enumerate(lines):
                    figure.text(x, 0.8 - row / 20, line)
            pdf.savefig(figure)
    assert_read(tmp_path / "a.pdf")
    assert sddtools.extract(tmp_path / "a.pdf").measurements[-1]["place"] == "a.pdf, page 2"


def test_a_darwin_core_archive(tmp_path):
    def table(tag, kind, file, *terms):
        fields = "".join(
            f'<field index="{i}" term="http://x.org/{term}"/>' for i, term in enumerate(terms, 1)
        )
        key = "id" if tag == "core" else "coreid"
        return (
            f'<{tag} rowType="http://x.org/{kind}" fieldsTerminatedBy="\\t" fieldsEnclosedBy="">'
            f'<files><location>{file}</location></files><{key} index="0"/>{fields}</{tag}>'
        )

    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        core = table("core", "Taxon", "t.txt", "scientificName")
        extension = table("extension", "Description", "d.txt", "type", "description")
        archive.writestr(
            "meta.xml", f'<archive xmlns="http://rs.tdwg.org/dwc/text/">{core}{extension}</archive>'
        )
        archive.writestr("t.txt", each("{epithet}\t{name} L.\n"))
        archive.writestr(
            "d.txt", each("{epithet}\tdescription\t<p>{text}</p>\n{epithet}\tdiagnosis\t{other}\n")
        )
    assert_read(tmp_path / "a.zip")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.pdf", b"%PDF-1.4 no"),
        ("a.txt", b"Dear Ann,\nhello."),
        ("a.xml", b"<article><p>"),
        ("a.html", b""),
    ],
)
def test_a_bad_source_is_an_error(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(DataError, match=name):
        sddtools.extract(tmp_path / name)
