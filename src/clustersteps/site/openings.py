"""What is made when the site is built: each page's opening run, the frame, and the pictures.

`python -m clustersteps.site.openings FOLDER`
"""

import sys
from pathlib import Path

from clustersteps.scenes import wire
from clustersteps.session import playback
from clustersteps.session.pictures import pictures
from clustersteps.text import LANGUAGES, Locale

from .archives import Files, squeezed, write
from .frame import PAGES, frame
from .host import Host


def made_ahead() -> Files:
    made = {f"pictures/{name}.svg": make().encode() for name, make in pictures().items()}
    made |= {f"frames/{lang}.bin": wire.packed(frame(Locale(lang))) for lang in LANGUAGES}
    return made | {
        f"openings/{p}.{lang}.bin": opening(p, lang) for p in PAGES for lang in LANGUAGES
    }


def opening(page: str, lang: str) -> bytes:
    """The answer to a newcomer who opens this page, with every frame."""
    host = Host(lambda *progress: None)
    hello: wire.Json = {"records": {}, "tab": None, "languages": [lang]}
    address = {"page": page, "query": "", "returning": False}
    message = host.answer({"hello": hello, "changes": [("open", address)]})
    if shown := host.session.outline.shown:
        message["traces"] = playback.traces(shown.runs, Locale(lang))
        message["show"]["place"]["token"] = page
    return squeezed(wire.encoded(message))


if __name__ == "__main__":
    write(Path(sys.argv[1]), made_ahead())
