"""Steps, as a user names them."""

import re

from clustersteps.algorithms import Refused

from .run import Run


def steps_named(text: str, run: Run) -> list[int]:
    """`key`, or a list of `last` and numbers from 1. They come back counted from 0."""
    count = len(run.steps)
    if text.strip() == "key":
        return run.story.key_steps()
    steps = []
    for word in re.split(r"[,;\s]+", text.strip(",; ")):
        if word != "last" and not (re.fullmatch("[0-9]{1,9}", word) and 1 <= int(word) <= count):
            raise Refused(
                "There is no step “{word}”: they run from 1 to {count}.",
                word=word[:40],
                count=count,
            )
        steps.append(count - 1 if word == "last" else int(word) - 1)
    return steps
