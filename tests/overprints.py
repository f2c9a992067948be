"""A PDF as a reader sees it: where each letter is on each page."""

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from scipy.spatial import KDTree

# Letters that are kerned, or lean, share a little of their boxes.
GRAZE = 0.3


def letters(page):
    """The page's letters, and the box of each one's ink: left, bottom, right, top."""
    text = page.get_textpage()
    signs = [chr(raw.FPDFText_GetUnicode(text, at)) for at in range(text.count_chars())]
    inked = [at for at, sign in enumerate(signs) if sign.isalnum()]
    return [signs[at] for at in inked], np.reshape([text.get_charbox(at) for at in inked], (-1, 4))


def faults(content, margin=0):
    """Each place where a letter is printed over another, or within `margin` of the page's edge."""
    found = []
    for number, page in enumerate(pdfium.PdfDocument(content), 1):
        signs, boxes = letters(page)
        low, high = boxes[:, :2], boxes[:, 2:]
        outside = (low < margin).any(axis=1) | (high > np.array(page.get_size()) - margin).any(
            axis=1
        )
        found += [(number, "off the page", around(signs, at)) for at in np.flatnonzero(outside)[:1]]
        sizes = high - low
        a, b = KDTree(low).query_pairs(sizes.max(), np.inf, output_type="ndarray").T
        shared = (np.minimum(high[a], high[b]) - np.maximum(low[a], low[b])).clip(0).prod(axis=1)
        is_over = shared > GRAZE * np.minimum(sizes[a].prod(axis=1), sizes[b].prod(axis=1))
        # The letters of a ligature have one box.
        pairs = np.column_stack([a, b])[is_over & (b - a > 2)]
        found += [(number, around(signs, one), around(signs, other)) for one, other in pairs]
    return found


def around(signs, at):
    return "".join(signs[max(0, at - 6) : at + 7])
