"""Answers to problems with known classes: a new object's class, or the types of each class."""

import re

from clustersteps.algorithms import Refused
from clustersteps.algorithms.class_types import TYPES, Checked
from clustersteps.algorithms.core.learning import Decided
from clustersteps.algorithms.recognition import Classified
from clustersteps.runs.run import Run
from clustersteps.text import LANGUAGES, Listing, Locale, Part, formula, say
from clustersteps.topics.class_types.story import TITLES

from .typed import ALIKE, CLASS, tidied, unknown
from .verdicts import Verdict

NONE = say("none")
YES, NO = r"yes|y|да|д|true|\+|1", r"no|n|нет|н|false|-|0"
# How the name of each type begins, in any language.
STEMS = {
    kind: {Locale(lang)(title).casefold().split()[-1][:4] for lang in LANGUAGES}
    for kind, title in TITLES.items()
}
FILLERS = "class|with|a|an|and|is|класс|и|с|это"


def spelled_verdicts(run: Run) -> Part:
    return Listing(tuple(run.story.summary()["classes"]))


def spelled_types(run: Run) -> Part:
    def listed(kinds: dict[str, bool | None]) -> Part:
        return Listing(tuple(TITLES[kind] for kind in TYPES if kinds[kind]) or (NONE,))

    types = run.story.summary()["types"].items()
    return Listing(tuple(formula("{k}: {types}", k=k, types=listed(t)) for k, t in types), "; ")


def of_verdicts(run: Run, text: str) -> Verdict:
    """A class for each new object, by its name or its number."""
    story, ours = run.story, run.story.summary()["classes"]
    names = _names(run)
    text = re.sub(rf"\bu_?\d* ?(?:[:=→∈]|-+>?)|\b(?:{CLASS})\b", " ", tidied(text))
    words = [text] if len(ours) == 1 else re.split("[,;\n]", text)
    theirs = [_class_named(word.strip(" .:{}"), names) for word in words if word.strip()]
    if len(theirs) != len(ours):
        raise Refused("Classes: {n}; new objects: {size}.", n=len(theirs), size=len(ours))
    for at, mine, yours in zip(story.where(Classified, Decided), ours, theirs, strict=True):
        if mine != yours:
            sentence = say("The class is {ours}, and not {theirs}.", ours=mine, theirs=yours)
            is_tie = _is_tied(run, at, yours)
            return Verdict("tie" if is_tie else "wrong", sentence, at)
    return Verdict("right")


def of_types(run: Run, text: str) -> Verdict:
    """`A: core, band; B: none`, or a yes or a no for each type. An undefined type is free."""
    names, story = _names(run), run.story
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    text = re.sub(r"\b\w\b(?= ?[:=(-])", lambda letter: _folded(letter[0]), tidied(text))
    before, *parts = re.split(rf"(?<!\w)({choices}) ?(?:[:=(]|- (?=\w))", text)
    if rest := re.sub(rf"{CLASS}|\W", "", before):
        raise unknown(rest)
    theirs = {names[k]: _types(listed) for k, listed in zip(parts[::2], parts[1::2], strict=True)}
    for name in story.summary()["types"]:
        if name not in theirs:
            raise Refused("The types of class {k} are not given.", k=name)
    for at in story.where(Checked):
        event = run.steps[at].event
        assert isinstance(event, Checked)
        name, holds = story.class_name(event.label), event.verdict.holds
        if holds is not None and holds != (event.kind in theirs[name]):
            about: dict[str, Part] = {"k": name, "kind": TITLES[event.kind]}
            if holds:
                return Verdict("wrong", say("Class {k} is of the type “{kind}” too.", **about), at)
            return Verdict("wrong", say("Class {k} is not of the type “{kind}”.", **about), at)
    return Verdict("right")


def _types(text: str) -> set[str]:
    words = [w for w in re.findall(r"\w+|[+-]", text) if not re.fullmatch(FILLERS, w)]
    if len(words) == len(TYPES) and all(re.fullmatch(f"{YES}|{NO}", word) for word in words):
        return {kind for kind, word in zip(TYPES, words, strict=True) if re.fullmatch(YES, word)}
    if re.fullmatch(rf"none|nothing|никак\w+|ни один|{NO}", " ".join(words)):
        return set()
    kinds = {word: next((k for k in TYPES if word[:4] in STEMS[k]), "") for word in words or ["?"]}
    for word in (word for word, kind in kinds.items() if not kind):
        raise unknown(word)
    return {*kinds.values()}


def _names(run: Run) -> dict[str, str]:
    """The classes, by what a student may call them."""
    labels = sorted({*run.steps[0].labels.tolist()} - {0})
    names = [run.story.class_name(k) for k in labels]
    return {str(n): name for n, name in enumerate(names, 1)} | {_folded(k): k for k in names}


def _class_named(word: str, names: dict[str, str]) -> str:
    if _folded(word) not in names:
        listed = ", ".join(dict.fromkeys(names.values()))
        raise Refused("“{text}” is not one of the classes {names}.", text=word[:40], names=listed)
    return names[_folded(word)]


def _folded(name: str) -> str:
    return tidied(name).translate(ALIKE) if len(name) == 1 else tidied(name)


def _is_tied(run: Run, at: int, name: str) -> bool:
    """Whether practice would take this class as an answer, at the step before."""
    question = run.story.scene(at - 1).question
    labels = [question.options[each[0]].label for each in question.tied] if question else []
    return name in [run.story.class_name(label) for label in labels if label]
