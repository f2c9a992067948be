"""A document for Word, with real headings, tables and subscripts."""

import io
from functools import cache
from itertools import zip_longest

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from clustersteps.text import Locale, Part

from .document import Document, Drawing, Grid, Heading, NewPage, Paragraph


def to_docx(document: Document, locale: Locale) -> bytes:
    file = docx.Document()
    file.core_properties.author = file.core_properties.comments = ""
    page = file.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2)
    normal = file.styles["Normal"]
    normal.font.name, normal.font.size = "Times New Roman", Pt(11)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(4), 1
    normal.element.rPr.append(OxmlElement("w:lang", {qn("w:val"): locale.lang}))
    for level in (1, 2):
        file.styles[f"Heading {level}"].font.color.rgb = RGBColor(0, 0, 0)

    def fill(paragraph: WordParagraph, part: Part, bold: bool = False) -> None:
        for text, style in locale.spans(part):
            font = paragraph.add_run(text).font
            font.bold, font.italic = bold or None, "i" in style or None
            if "_" in style or "^" in style:
                setattr(font, "subscript" if "_" in style else "superscript", True)

    picture, before = cache(lambda saved: saved("png")), None
    for block, following in zip_longest(document, document[1:]):
        match block:
            case Heading(title, level):
                heading = file.add_heading(level=level)
                heading.paragraph_format.page_break_before = isinstance(before, NewPage)
                fill(heading, title)
            case Paragraph(words, lead, indent):
                paragraph = file.add_paragraph()
                paragraph.paragraph_format.left_indent = Cm(0.5 * indent)
                paragraph.paragraph_format.space_before = Pt(6 if isinstance(before, Grid) else 0)
                paragraph.paragraph_format.keep_with_next = isinstance(following, Grid)
                if lead:
                    fill(paragraph, lead, bold=True)
                    paragraph.add_run(" ")
                fill(paragraph, words)
            case Grid(rows, bold):
                if isinstance(before, Grid):
                    file.add_paragraph()  # Word would join two tables that touch.
                table = file.add_table(len(rows), len(rows[0]), "Table Grid")
                lengths = [
                    max(len(locale(cell)) for cell in column) for column in zip(*rows, strict=True)
                ]
                widths = [Cm(min(7, 0.7 + 0.2 * length)) for length in lengths]
                for column, width in zip(table.columns, widths, strict=True):
                    column.width = width
                for r, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
                    for j, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
                        cell.width, inside = widths[j], cell.paragraphs[0]
                        inside.alignment = (
                            WD_ALIGN_PARAGRAPH.RIGHT if j else WD_ALIGN_PARAGRAPH.LEFT
                        )
                        inside.paragraph_format.space_after = Pt(1)
                        fill(inside, text, (r, j) in bold)
            case Drawing(saved, cm):
                paragraph = file.add_paragraph()
                paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
                paragraph.paragraph_format.space_before = Pt(8)
                paragraph.add_run().add_picture(io.BytesIO(picture(saved)), Cm(cm))
        before = block
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()
