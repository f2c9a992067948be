"""What one viewer has chosen. Widgets, links and the player all write here, as text."""

from dataclasses import dataclass, field
from secrets import token_hex

from clustersteps.algorithms import Refused
from clustersteps.data.dataset import Dataset
from clustersteps.lab.pairs import SECOND
from clustersteps.runs.run import Run
from clustersteps.runs.spec import OnFault, RunSpec
from clustersteps.session.carrying import result_of
from clustersteps.session.lessons import Lesson, ready
from clustersteps.session.links import LAST, opening_step, read_link
from clustersteps.session.playback import fingerprint
from clustersteps.settings import common
from clustersteps.settings.kinds import Fields, Setting
from clustersteps.text import Locale, Part, reason, say
from clustersteps.topics.method import Method
from clustersteps.topics.registry import LAB, on_page

SHARED = {setting.name: setting for setting in (*common.OF_SAMPLE, *common.OF_SPACE)}
MOST_OWNED = 6
MINE = "mine"
TELLING_T = "2.5"


@dataclass
class Place:
    """The step on screen, from 0. A new `token` sends the player there."""

    step: int = 0
    play: bool = False
    token: str = field(default_factory=lambda: token_hex(4))
    subject: str | None = None


@dataclass
class PageChoices:
    """`context` is the data and scaling for which the settings were chosen.

    `lab` has the order lab's own settings, as a link names them.
    """

    method: Method
    settings: dict[str, str] = field(default_factory=dict)
    context: tuple[Dataset, str] | None = None
    place: Place = field(default_factory=Place)
    lab: dict[str, str] = field(default_factory=dict)


@dataclass
class Choices:
    """The data and the `shared` settings follow the viewer from page to page, once chosen.

    `owned` is the viewer's own datasets, the latest first. `heading` is the page to go to next.
    `draft` is the lesson being built; `giving` names the one being given, which is at its `view`.
    """

    locale: Locale = field(default_factory=Locale)
    data: str | Dataset | None = None
    owned: list[Dataset] = field(default_factory=list)
    shared: dict[str, str] = field(default_factory=dict)
    shared_context: Dataset | None = None
    pages: dict[str, PageChoices] = field(default_factory=dict)
    faults: list[Part] = field(default_factory=list)
    notices: list[Part] = field(default_factory=list)
    heading: str | None = None
    drawing: bool = False
    sketch: Dataset | None = None
    draft: Lesson | None = None
    giving: str | None = None
    view: int = 0
    session: str = field(default_factory=lambda: token_hex(4))

    @property
    def lesson(self) -> Lesson | None:
        lesson = self.draft if self.giving == MINE else ready().get(self.giving or "")
        return lesson if lesson and self.view < len(lesson.views) else None

    def on(self, page: str) -> PageChoices:
        if page not in self.pages:
            self.pages[page] = PageChoices(on_page(page)[0])
            if page == LAB and self.data is None and "metric" not in self.shared:
                self.pages[page].settings["t"] = TELLING_T
            if page == LAB:
                self.pages[page].place.step = LAST
        return self.pages[page]

    def spec(self, page: str) -> RunSpec:
        """The run to show. Values that belonged to other data are dropped, with a notice."""
        chosen = self.on(page)
        data = self.data or chosen.method.sample
        of_sample = {s.name: self.shared[s.name] for s in common.OF_SAMPLE if s.name in self.shared}
        dataset = RunSpec.of(chosen.method, data, of_sample).dataset
        context = dataset, self.shared.get("scale", "none")
        if self.shared_context not in (None, dataset):
            self._forget(self.shared, list(SHARED.values()))
        if chosen.context and chosen.context != context:
            only_units = chosen.context[0] == dataset
            self._forget(chosen.settings, list(chosen.method.settings), only_units)
            for name in chosen.lab.keys() - {"differs", SECOND + "algorithm", SECOND + "metric"}:
                del chosen.lab[name]
        self.shared_context, chosen.context = dataset, context
        return RunSpec.of(chosen.method, data, self.shared | chosen.settings, self._drop(chosen))

    def choose(self, page: str, changes: Fields) -> None:
        """Take these settings if they are right; otherwise say why not, and keep the old."""
        self.faults.clear()
        try:
            self.spec(page).changed(changes)
        except Refused as refused:
            self.notices.append(reason(refused))
            return
        for name, text in changes.items():
            (self.shared if name in SHARED else self.on(page).settings)[name] = text

    def choose_second(self, changes: Fields) -> None:
        """For the order lab's second run. They are checked when it is made."""
        self.on(LAB).lab.update({SECOND + name: text for name, text in changes.items()})

    def choose_data(self, data: str | Dataset, *, keep: bool = True) -> None:
        """An example's objects are not kept, so that they never crowd out the viewer's own."""
        self.faults.clear()
        self.data = data
        self.drawing = False
        if keep and isinstance(data, Dataset):
            self.owned = list(dict.fromkeys([data, *self.owned]))[:MOST_OWNED]
        for setting in common.OF_SAMPLE:
            self.shared.pop(setting.name, None)

    def edit_data(self, before: Dataset, after: Dataset) -> None:
        """An edit is not new data, so it resets nothing. What was there before drawing stays."""
        self.owned = [data for data in self.owned if data is not self.sketch]
        self.choose_data(after)
        self.drawing, self.sketch, self.shared_context = True, after, after
        for chosen in self.pages.values():
            if chosen.context and chosen.context[0] == before:
                chosen.context = after, chosen.context[1]

    def teach(self, name: str, number: int = 0) -> None:
        """Open one view of a lesson, if it has so many."""
        self.giving, self.view = name, number
        if lesson := self.lesson:
            view = lesson.views[number]
            self.open(view.page, view.query, own=view.own)
            self.giving, self.heading = name, view.page

    def shuffle(self, page: str) -> None:
        """The next seed: every shuffle can be named, and found again."""
        seed = int(self.spec(page).fields.get("seed", 0)) % (2**32 - 1) + 1
        self.choose(page, {"order": "random", "seed": str(seed)})

    def study(self, page: str) -> None:
        """Set the order lab up with this page's algorithm, data and settings."""
        chosen = self.on(page)
        self.data = self.data or chosen.method.sample
        self.pages[LAB] = PageChoices(
            chosen.method, dict(chosen.settings), chosen.context, Place(LAST)
        )

    def arrive(self, page: str, before: str | None) -> None:
        """On a first visit, the order lab goes on with a clustering that the viewer has set up."""
        if page == LAB and LAB not in self.pages and before in self.pages:
            chosen = self.pages[before]
            if chosen.method.kind == "clustering" and (self.data or chosen.settings):
                self.study(before)

    def carry(self, run: Run, page: str) -> None:
        """Take a clustering's result to a page that starts from classes."""
        self.data = run.spec.data
        self.pages[page] = PageChoices(self.on(page).method, result_of(run))
        self.heading = page

    def open(
        self, page: str, query: Fields, *, own: Dataset | None = None, keep: bool = False
    ) -> None:
        """Show what a link asks for, and nothing that was chosen before."""
        link = read_link(page, query, own or next(iter(self.owned), None))
        spec, given = link.spec, link.given
        self.data, self.giving, self.drawing = None, None, False
        if "data" in given:
            self.choose_data(spec.data, keep=keep)
        self.faults = [reason(fault) for fault in link.faults]
        self.locale = Locale(
            given.get("lang", self.locale.lang), int(given.get("digits", self.locale.digits))
        )
        # A link spells out defaults too. They are not choices, and must not follow the viewer.
        chosen = {
            s.name: spec.fields[s.name]
            for s in (*SHARED.values(), *spec.method.settings)
            if s.name in given and spec.fields.get(s.name, s.default) != s.default
        }
        self.shared = {name: text for name, text in chosen.items() if name in SHARED}
        self.shared_context = None
        self.pages[page] = PageChoices(
            spec.method,
            {name: text for name, text in chosen.items() if name not in SHARED},
            place=Place(opening_step(page, given)),
            lab={
                k: v for k, v in given.items() if k in ("differs", "runs") or k.startswith(SECOND)
            },
        )

    def _forget(
        self, texts: dict[str, str], settings: list[Setting], only_units: bool = False
    ) -> None:
        for setting in settings:
            if only_units and not getattr(setting, "in_units", False):
                continue
            if setting.name in texts and setting.tied_to_data(texts[setting.name]):
                del texts[setting.name]
                notice = say(
                    "The data changed, so this was reset: {setting}.", setting=setting.label
                )
                self.notices.append(notice)

    def _drop(self, chosen: PageChoices) -> OnFault:
        def drop(setting: Setting, fault: Refused) -> None:
            self.notices.append(reason(fault))
            (self.shared if setting.name in SHARED else chosen.settings).pop(setting.name)

        return drop


def subject_of(spec: RunSpec) -> str:
    """Runs of one subject are comparable step by step, so a change keeps the step."""
    return fingerprint(spec.method.name, spec.dataset.digest)
