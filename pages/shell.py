"""The navigation."""

from clustersteps.topics.registry import FAMILIES, LAB, TOPICS

from . import home, lessons
from .widgets.lab import Lab
from .widgets.shell import serve


def main() -> None:
    serve(lambda: home.render([*TOPICS.values()]), [Lab(TOPICS[LAB]), lessons], FAMILIES)
