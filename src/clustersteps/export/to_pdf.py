"""A document as PDF, set by Typst. All text goes in as string literals, never as markup."""

from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib
import typst

from clustersteps.text import Locale, Part

from .document import SHORT_TABLE, Document, Drawing, Grid, Heading, NewPage, Paragraph

PREAMBLE = """
#set page(paper: "a4", margin: 2cm, numbering: "1")
#set text(size: 11pt, lang: "{lang}")
#set text(font: ("Libertinus Serif", "STIXGeneral", "DejaVu Sans"), ligatures: false)
#set par(spacing: 0.85em)
#set sub(typographic: false)
#set super(typographic: false)
#set table(stroke: none, inset: (x: 7pt, y: 3pt))
#set table(align: (x, y) => if x == 0 {{ left }} else {{ right }})
#show table: set text(size: 10pt)
"""
FONTS = Path(matplotlib.get_data_path()) / "fonts/ttf"


def to_pdf(document: Document, locale: Locale) -> bytes:
    def text(part: Part, bold: bool = False) -> str:
        pieces = []
        for run in locale.spans(part):
            piece = '"' + run.text.replace("\\", "\\\\").replace('"', '\\"') + '"'
            for style, function in (("i", "emph"), ("_", "sub"), ("^", "super")):
                piece = f"{function}({piece})" if style in run.style else piece
            pieces.append(piece)
        joined = "[" + "".join(f"#({piece})" for piece in pieces) + "]"
        return f"strong({joined})" if bold else joined

    with TemporaryDirectory() as name:
        folder, lines, figures = (
            Path(name),
            [PREAMBLE.format(lang=locale.lang)],
            dict[Drawing, str](),
        )
        for block, following in zip_longest(document, document[1:]):
            match block:
                case Heading(title, level):
                    lines.append(f"#heading(level: {level}, {text(title)})")
                case Paragraph(words, lead, indent):
                    start = f'{text(lead, True)} + " " + ' if lead else ""
                    sticky = str(isinstance(following, Grid)).lower()
                    lines.append(
                        f"#block(sticky: {sticky}, inset: (left: {1.2 * indent}em),"
                        f" par({start}{text(words)}))"
                    )
                case Grid(rows, bold):
                    head, *body = (
                        ", ".join(text(c, (r, j) in bold) for j, c in enumerate(row))
                        for r, row in enumerate(rows)
                    )
                    rule = "table.hline(stroke: 0.5pt)"
                    cells = ", ".join([rule, f"table.header({head})", rule, *body, rule])
                    breaks = str(len(rows) > SHORT_TABLE).lower()
                    lines.append(
                        f"#block(breakable: {breaks}, inset: (left: 1.2em), table(columns:"
                        f" {len(rows[0])}, {cells}))"
                    )
                case Drawing(saved, width):
                    if block not in figures:
                        figures[block] = f"{len(figures)}.pdf"
                        (folder / figures[block]).write_bytes(saved("pdf"))
                    lines.append(f'#align(center, image("{figures[block]}", width: {width}cm))')
                case NewPage():
                    lines.append("#pagebreak(weak: true)")
        (folder / "main.typ").write_text("\n".join(lines), "utf-8")
        return typst.compile(
            str(folder / "main.typ"), font_paths=[str(FONTS)], ignore_system_fonts=True
        )
