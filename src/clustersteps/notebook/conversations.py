"""The kernel's end of one player: a request in, and packed messages out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from clustersteps.runs.run import Run
from clustersteps.runs.spec import RunSpec
from clustersteps.scenes import wire
from clustersteps.scenes.wire import Json
from clustersteps.session import playback
from clustersteps.session.executor import Executor
from clustersteps.session.links import LAST
from clustersteps.session.session import Session
from clustersteps.session.visits import Visit
from clustersteps.settings.kinds import Fields
from clustersteps.text import Locale, Part, say
from clustersteps.topics.registry import METHODS

GROUPS = ("main", "second", "rare")
# Orders are counted in Python, and a reset is to run the cell again.
NOT_IN_A_CELL = {"runs", "reset"}

Conversation = Callable[[Json], Iterator[bytes]]
Opener = Callable[[], Conversation]


class Live:
    """A session that opens on this run. With `more` fields, it may be on another `page`."""

    def __init__(
        self,
        spec: RunSpec,
        locale: Locale,
        step: int = 0,
        page: str = "",
        more: Fields | None = None,
    ) -> None:
        method, data = spec.method, spec.data
        own = None if METHODS.get(method.name) is method else method
        fields = {"algorithm": method.name, **spec.fields, **(more or {})}
        visit = Visit(page or method.page, "", fields, step, own)
        self._opening = (
            (replace(visit, data=data), None) if isinstance(data, str) else (visit, data)
        )
        self._locale, self._session = locale, Session(Executor())

    def __call__(self, request: Json) -> Iterator[bytes]:
        session, locale = self._session, self._locale
        if "hello" in request:
            hello = {
                "records": {},
                "tab": {"locale": [locale.lang, locale.digits]},
                "languages": [],
            }
            request = request | {"hello": hello, "changes": [("show", self._opening)]}
        message = session.handle(request)
        message = {k: v for k, v in message.items() if k not in ("keep", "tab", "about")}
        if show := message.get("show"):
            # A cell has no other page to go on to, and nowhere to keep what is drawn.
            show |= {"next": {}, "can_draw": False, "movable": []}
            show |= {"can_ask": self._opening[0].own is None}
            shown = [c for c in session.outline.controls if c.name not in NOT_IN_A_CELL]
            message["controls"] = [
                c.drawn(session.outline.locale) for c in shown if c.group in GROUPS
            ]
            message["more"] = locale(say("More settings"))
        yield wire.packed(message)
        if trace := session.trace():
            yield trace


def side_by_side(runs: Sequence[Run], locale: Locale, step: int, sentence: Part) -> Conversation:
    """Two finished runs, which take no changes. They part at this `step`."""

    def answer(request: Json) -> Iterator[bytes]:
        if "hello" not in request:
            yield wire.packed({"answers": request["number"]})
            return
        show = playback.show([*runs], runs[0].spec, locale, LAST)
        show["pair"] = show["pair"] | {"step": step, "sentence": wire.text(sentence, locale)}
        show |= {"dial": None, "fixed": True, "place": {"token": "", "step": LAST, "play": False}}
        yield wire.packed({"answers": request["number"], "show": show})
        yield playback.trace(runs, locale)

    return answer
