"""Reading a table for browser/own-data.js, which sends all its answers each time."""

from clustersteps.algorithms import Refused
from clustersteps.data.packing import to_json
from clustersteps.data.reading import Column, Role
from clustersteps.scenes import wire
from clustersteps.scenes.wire import Json
from clustersteps.session.controls import Control, select
from clustersteps.session.own_data import ROLES, Asker, having, offer, settled
from clustersteps.session.preview import preview
from clustersteps.text import Locale, Part


def read(content: str | bytes, answers: Json, locale: Locale) -> Json:
    form = Form(answers)
    found = settled(content, form)
    controls = {
        name: [control.drawn(locale) for control in listed]
        for name, listed in (("features", form.features), ("options", form.options))
    }
    if isinstance(found, Refused):
        return controls | {"fault": locale.refusal(found)}
    objects = wire.encoded(to_json(found.dataset)).decode()
    return controls | {
        "preview": preview(found, locale),
        "offer": locale(offer(found)),
        "objects": objects,
    }


class Form(Asker):
    """The questions as controls. An answer that no longer fits gives way to the default."""

    def __init__(self, answers: Json) -> None:
        self._answers = answers
        self.features: list[Control] = []
        self.options: list[Control] = []

    def option(self, name: str, label: Part, titles: list[Part]) -> int:
        control = self._select(name, label, {str(n): title for n, title in enumerate(titles)}, "0")
        self.options.append(control)
        return int(control.value)

    def roles(self, columns: tuple[Column, ...]) -> tuple[list[str], str, str]:
        def one(role: Role) -> Control:
            options: dict[str, Part] = {"": "—", **{c.name: c.name for c in columns}}
            return self._select(role, ROLES[role], options, next(iter(having(role, columns)), ""))

        self.options[:0] = name, label = one("name"), one("class")
        chosen = []
        for column in columns:
            key, is_taken = f"feature {column.name}", column.name in (name.value, label.value)
            is_on = not is_taken and self._answers.get(key, column.role == "feature")
            self.features += [Control(key, "switch", column.name, is_on)] * (not is_taken)
            chosen += [column.name] * is_on
        return chosen, str(name.value), str(label.value)

    def _select(self, name: str, label: Part, options: dict[str, Part], default: str) -> Control:
        answer = self._answers.get(name)
        return select(name, label, options, answer if answer in options else default)
