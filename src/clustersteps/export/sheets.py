"""Exercise sheets, and their answer key."""

from functools import cache, partial

from clustersteps.algorithms import Refused
from clustersteps.homework.problems import SIDE, ProblemSet, problem
from clustersteps.lab.experiments import Worker
from clustersteps.runs.describing import conditions
from clustersteps.runs.run import run
from clustersteps.runs.spec import RunSpec
from clustersteps.scenes.model import Axes, Plot
from clustersteps.text import Locale, formula, say
from clustersteps.topics.registry import METHODS

from . import solution
from .design import Design
from .document import Document, Drawing, Heading, NewPage, Paragraph
from .figures import figure
from .pictures import Panel, Picture
from .writers import Files, written

GRID_CM = 10.0
FILES = ("tasks.*", "key.*")
MOST_VARIANTS = 300
MOST_WORKED = 60

Variant = list[RunSpec]


def exercises(
    request: ProblemSet, count: int, locale: Locale, form: str, full_key: bool, work: Worker
) -> Files:
    if count > (most := MOST_WORKED if full_key else MOST_VARIANTS):
        raise Refused(
            "So many variants would make too long a document. Ask for {most} or fewer.", most=most
        )
    variants: dict[object, Variant] = {}
    tried = 0
    while missing := count - len(variants):
        for variant in work([partial(_variant, request, tried + n) for n in range(missing)]):
            variants.setdefault(variant[0].dataset, variant)
        tried += missing
    chosen = list(variants.values())
    tasks, key = work(
        [partial(_tasks, chosen, locale, form), partial(_key, chosen, locale, form, full_key)]
    )
    return {**tasks, **key}


def _variant(request: ProblemSet, number: int) -> Variant:
    return problem(METHODS[request.algorithm], request, number)


def _tasks(variants: list[Variant], locale: Locale, form: str) -> Files:
    span = (-0.5, SIDE + 0.5)
    blank = Picture([Panel((Plot(Axes(span, span, formula("$x$"), formula("$y$"), True), {}),))])
    grid = Drawing(
        cache(partial(figure, blank, Design("print", GRID_CM), locale, dpi=200)), GRID_CM
    )
    blocks: Document = []
    for number, variant in enumerate(variants, 1):
        first, *others = map(run, variant)
        asked = {
            "clustering": say(
                "Mark the objects on the grid, run the algorithm by hand, and give the classes."
            ),
            "recognition": say(
                "Mark the objects on the grid, and classify the new object by hand."
            ),
            "check": say("Mark the objects on the grid, and find the types of each class."),
        }
        blocks += [
            NewPage(),
            _heading(variant, number),
            Paragraph(asked[first.spec.method.kind]),
            *solution.problem(first),
        ]
        for other in others:
            blocks += [
                Paragraph(say("Then do it again, and explain why the answer changes.")),
                Paragraph(solution.order_of(other)),
            ]
        blocks += [*solution.rules(first), grid]
    return written(blocks[1:], locale, form, "tasks")


def _key(variants: list[Variant], locale: Locale, form: str, is_full: bool) -> Files:
    blocks: Document = [Heading(say("Answer key"))]
    for number, variant in enumerate(variants, 1):
        blocks += [NewPage()] * (is_full and number > 1) + [_heading(variant, number, 2)]
        blocks.append(Paragraph(conditions(variant[0])))
        for each in map(run, variant):
            if len(variant) > 1 or each.spec.fields["order"] != "given":
                blocks.append(Paragraph(solution.order_of(each)))
            if is_full:
                blocks += solution.working(each, locale, "print", [len(each.steps) - 1])
            blocks += solution.answer(each, scored=False)
    return written(blocks, locale, form, "key")


def _heading(variant: Variant, number: int, level: int = 1) -> Heading:
    return Heading(say("Variant {n}. {title}", n=number, title=variant[0].method.title), level)
