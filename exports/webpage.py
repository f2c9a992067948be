"""The whole player and one run in a single HTML file, which needs no server and no network."""

import html
import re
from base64 import b64encode
from importlib.resources import files
from pathlib import Path

import orjson

from methods import playback
from methods.run import Run
from scenes import wire
from words import Voice

PLAYER = Path(__file__).resolve().parent.parent / "player"
PAGE = """<!doctype html>
<html lang="{lang}" class="cs-standalone">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{styles}</style>
<script>{plotly}</script>
<script type="importmap">{modules}</script>
<body><main></main>
<script type="module">import {{ start }} from "player/standalone.js"; start("{run}");</script>
</html>
"""


def webpage(run: Run, voice: Voice, step: int = 0) -> bytes:
    show = playback.show([run], run.spec, voice, step) | {
        "place": {"token": "", "step": step},
        "dial": None,
        "fixed": True,
    }
    changes = playback.traces([run], voice)
    plotly = (files("plotly") / "package_data/plotly.min.js").read_text("utf-8")
    return PAGE.format(
        lang=voice.lang,
        title=html.escape(voice(run.spec.method.title)),
        styles="".join(path.read_text("utf-8") for path in sorted(PLAYER.glob("*.css"))),
        plotly=plotly.replace("</script", "<\\/script"),
        modules=orjson.dumps({"imports": dict(map(_module, sorted(PLAYER.glob("*.js"))))}).decode(),
        run=b64encode(wire.packed({"show": show, "changes": changes})).decode(),
    ).encode()


def _module(path: Path) -> tuple[str, str]:
    """A module inside the page has no address, so it imports the others by name."""
    source = re.sub(r'from "\./', 'from "player/', path.read_text("utf-8"))
    return f"player/{path.name}", "data:text/javascript;charset=utf-8;base64," + b64encode(
        source.encode()
    ).decode()
