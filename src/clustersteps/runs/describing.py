"""A run's settings in words."""

from clustersteps.settings import common
from clustersteps.settings.kinds import Setting
from clustersteps.settings.known_classes import LABELS, PROTOTYPES
from clustersteps.text import Exact, Listing, Part, Vector, formula, say

from .spec import RunSpec


def described(spec: RunSpec, setting: Setting) -> Part:
    return formula("{name}: {value}", name=setting.label, value=_value(spec, setting))


def conditions(spec: RunSpec) -> Part:
    """All that someone needs, besides the objects and their order, to repeat the run by hand."""
    settings = (common.METRIC, common.POWER, common.SCALE, *spec.method.settings)
    silent = {
        common.SCALE.name: "none",
        "refine": "no",
        LABELS.name: spec.fields.get(LABELS.name),
        PROTOTYPES.name: "found",
    }
    told = [
        s
        for s in settings
        if spec.fields.get(s.name) not in (None, silent.get(s.name)) and s.argument != ""
    ]
    return formula("{all}.", all=Listing(tuple(described(spec, s) for s in told), ". "))


def _value(spec: RunSpec, setting: Setting) -> Part:
    text, value = spec.fields[setting.name], spec.value(setting)
    if setting is common.ORDER:
        if text == "random":
            return say("Shuffled, seed {seed}", seed=spec.fields["seed"])
        return setting.options.get(text.partition(":")[0], say("Typed or dragged"))
    if text in setting.options:
        return setting.options[text]
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    if isinstance(value, float | int):
        return Exact(value)
    if isinstance(value, list) and isinstance(value[0], list):
        return Listing(tuple(Vector(tuple(point)) for point in value[:12]), more=len(value) > 12)
    return text
