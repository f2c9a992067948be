"""The whole player and one run in a single HTML file, which needs no server and no network."""

import html
import re
from base64 import b64encode
from importlib.resources import files
from pathlib import Path

import orjson

from clustersteps.player import PLAYER
from clustersteps.runs.run import Run
from clustersteps.scenes import wire
from clustersteps.session import playback
from clustersteps.text import Locale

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


def webpage(run: Run, locale: Locale, step: int = 0) -> bytes:
    show = playback.show([run], run.spec, locale, step) | {
        "place": {"token": "", "step": step},
        "dial": None,
        "fixed": True,
    }
    changes = playback.traces([run], locale)
    plotly = (files("plotly") / "package_data/plotly.min.js").read_text("utf-8")
    return PAGE.format(
        lang=locale.lang,
        title=html.escape(locale(run.spec.method.title)),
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
