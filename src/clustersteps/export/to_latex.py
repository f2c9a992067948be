"""A document as LaTeX, with its figures as PDF files beside it."""

import re

from clustersteps.text import Locale, Part

from .document import SHORT_TABLE, Document, Drawing, Grid, Heading, NewPage, Paragraph

PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\usepackage{iftex}
\ifPDFTeX
  \usepackage[ENCODING]{fontenc}
\else
  \usepackage{fontspec}
  \setmainfont{cmunrm.otf}[ItalicFont=cmunti.otf, BoldFont=cmunbx.otf, BoldItalicFont=cmunbi.otf]
\fi
\usepackage[margin=2cm]{geometry}
\usepackage{booktabs,graphicx,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\setlength{\LTleft}{1.2em}
\setlength{\LTpre}{2pt}
\setlength{\LTpost}{2pt}
\raggedright
\begin{document}
"""
TABLE = r"""\hspace*{1.2em}\begin{tabular}{%s}
\toprule
%s
\midrule
%s
\bottomrule
\end{tabular}"""
LONG_TABLE = r"""\begin{longtable}{%s}
\toprule
%s
\midrule\endhead
%s
\bottomrule
\end{longtable}"""
IN_MATHS = {
    "√": r"\surd",
    "≤": r"\leq",
    "≥": r"\geq",
    "−": "-",
    "·": r"\cdot",
    "×": r"\times",
    "←": r"\leftarrow",
    "→": r"\rightarrow",
    "θ": r"\theta",
    "σ": r"\sigma",
    "ε": r"\varepsilon",
    "±": r"\pm",
    "₂": "{}_2",
}
SIGNS = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    **{sign: rf"\ensuremath{{{command}}}" for sign, command in IN_MATHS.items()},
    # Braces keep these from joining their neighbours in a ligature or an optional argument.
    **{sign: f"{{{sign}}}" for sign in "[]*"},
    **{sign: sign + "{}" for sign in "-,!?"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "\u00a0": "~",
    "\u2003": r"\quad{}",
}
ESCAPES = str.maketrans(SIGNS)


def to_latex(document: Document, locale: Locale, stem: str) -> dict[str, bytes]:
    def text(part: Part, bold: bool = False) -> str:
        pieces = []
        for run in locale.spans(part):
            piece = run.text.translate(ESCAPES).replace(",{} ", ", ")
            for style, command in (
                ("i", "textit"),
                ("_", "textsubscript"),
                ("^", "textsuperscript"),
            ):
                piece = rf"\{command}{{{piece}}}" if style in run.style else piece
            pieces.append(piece)
        return rf"\textbf{{{''.join(pieces)}}}" if bold else "".join(pieces)

    lines, figures = [], dict[Drawing, str]()
    safe_stem = re.sub("[^A-Za-z0-9]+", "-", stem).strip("-") or "figure"
    for block in document:
        match block:
            case Heading(title, level):
                lines.append(rf"\{'sub' * (level - 1)}section*{{{text(title)}}}")
            case Paragraph(words, lead, indent):
                line = (text(lead, True) + " " if lead else "") + text(words)
                lines.append(
                    rf"{{\leftskip={1.2 * indent:g}em\relax {line}\par}}" if indent else line
                )
            case Grid(rows, bold):
                head, *body = (
                    " & ".join(text(c, (r, j) in bold) for j, c in enumerate(row)) + r" \\"
                    for r, row in enumerate(rows)
                )
                columns = "l" + "r" * (len(rows[0]) - 1)
                form = LONG_TABLE if len(rows) > SHORT_TABLE else TABLE
                lines.append(form % (columns, head, "\n".join(body)))
            case Drawing(_, width):
                name = figures.setdefault(block, f"{safe_stem}-{len(figures) + 1}.pdf")
                lines.append(
                    rf"\begin{{center}}\includegraphics[width={width:g}cm]{{{name}}}\end{{center}}"
                )
            case NewPage():
                lines.append(r"\clearpage")
    body_text = "\n\n".join(lines)
    preamble = PREAMBLE.replace(
        "ENCODING", "T2A" if re.search("[\u0400-\u04ff]", body_text) else "T1"
    )
    source = preamble + body_text + "\n\\end{document}\n"
    return {f"{stem}.tex": source.encode(), **{name: d.saved("pdf") for d, name in figures.items()}}
