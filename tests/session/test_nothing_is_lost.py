"""Random use of two tabs, against a plain model of what the user has done."""

import random
from dataclasses import dataclass, field

import numpy as np
import pytest
from fake_browser import Browser
from helpers import dataset

from clustersteps.session.lessons import Lesson, View

PAGES = {"threshold": "ten-objects", "forel": "twenty-objects", "kmeans": "twenty-objects"}
DIALS = {"threshold": "t", "forel": "r", "kmeans": "k"}


@dataclass
class Sight:
    """A page on some data, with the values that the user set there."""

    page: str
    data: str
    values: dict = field(default_factory=dict)


@dataclass
class Window:
    """`owed` is the data that each page has yet to show, because the user chose them."""

    tab: object
    history: list
    left: dict = field(default_factory=dict)
    owed: dict = field(default_factory=dict)

    @property
    def sight(self):
        return self.history[self.tab.at]

    def show(self, sight):
        self.history[self.tab.at] = self.left[sight.page] = sight


class User:
    def __init__(self, seed):
        self.chance, self.browser = random.Random(seed), Browser()
        self.sets, self.settings, self.captions, self.windows = {}, {}, [], []
        self.open_tab()

    def open_tab(self, _=None):
        if len(self.windows) < 2:
            self.windows.append(window := Window(self.browser.tab("threshold"), [None]))
            window.show(self.stored("threshold", PAGES["threshold"]))

    def stored(self, page, data):
        return Sight(page, data, self.settings.get((page, data), {}))

    def points(self):
        size = self.chance.choice([6, 6, 500])
        return dataset(np.random.RandomState(self.chance.randrange(10**6)).rand(size, 2) * 9)

    def menu(self, window):
        page = self.chance.choice([page for page in PAGES if page != window.sight.page])
        window.left[window.sight.page] = window.sight
        window.tab.follow(page)
        window.history[window.tab.at :] = [None]
        left = window.left.get(page) or self.stored(page, PAGES[page])
        data = window.owed.pop(page, left.data)
        window.show(left if data == left.data else self.stored(page, data))

    def set_value(self, window):
        page, data = window.sight.page, window.sight.data
        order = self.chance.sample(
            range(1, len(window.tab.spec.dataset) + 1), len(window.tab.spec.dataset)
        )
        name, value = self.chance.choice(
            [
                (DIALS[page], str(self.chance.randint(2, 5))),
                ("metric", self.chance.choice(["manhattan", "chebyshev"])),
                ("order", ",".join(map(str, order))),
            ]
        )
        window.tab.ask(name, value)
        self.settings[page, data] = window.sight.values | {name: value}
        window.show(self.stored(page, data))
        window.owed.pop(page, None)

    def chose(self, window, sight):
        window.show(sight)
        window.owed = {page: sight.data for page in PAGES if page != sight.page}

    def choose(self, window):
        others = [d for d in ("six-objects", *PAGES.values(), *self.sets) if d != window.sight.data]
        window.tab.use("data", data := self.chance.choice(others))
        self.chose(window, self.stored(window.sight.page, data))

    def upload(self, window):
        window.tab.ask("add-data", (points := self.points(), ""))
        self.sets[key := window.tab.fields["set"]] = points
        self.chose(window, Sight(window.sight.page, key))

    def edit(self, window):
        if (sight := window.sight).data in self.sets:
            points = self.sets[sight.data].points.copy()
            points[0] += self.chance.random()
            self.sets[sight.data] = dataset(points)
            window.tab.ask("edit-data", self.sets[sight.data])
            self.settings[sight.page, sight.data] = sight.values
            self.chose(window, sight)

    def add_view(self, window):
        self.captions.append((str(len(self.captions)), window.tab.spec))
        view = View.of(window.sight.page, window.tab.spec, 1, {}, self.captions[-1][0])
        window.tab.ask("add-views", Lesson(views=(view,)))

    def give_lesson(self, window):
        """It is played with, and left by Back."""
        window.tab.set(teach=("two-orders", 0), t=1, metric="cosine")
        window.history[window.tab.at :] = [None]
        window.tab.travel(-1)
        del window.history[-1]

    def back(self, window):
        if window.tab.at:
            window.tab.travel(-1)

    def forward(self, window):
        if window.tab.at + 1 < len(window.history):
            window.tab.travel(1)

    def reload(self, window):
        window.tab.reload()

    def restart(self, _):
        for window in self.windows:
            window.tab.reload()

    def act(self):
        acts = [self.menu, self.set_value] * 3 + [self.back] * 2
        acts += [self.choose, self.upload, self.edit, self.add_view, self.give_lesson]
        acts += [self.forward, self.reload, self.restart, self.open_tab]
        self.chance.choice(acts)(self.chance.choice(self.windows))


@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_lost(seed):
    user = User(seed)
    for _ in range(60):
        user.act()
        for window in user.windows:
            tab, sight = window.tab, window.sight
            assert (tab.view["page"], tab.view["faults"]) == (sight.page, [])
            assert tab.spec.data == user.sets.get(sight.data, sight.data)
            assert sight.values.items() <= tab.fields.items()
            assert user.sets.keys() <= tab.controls["data"].options.keys()
    lesson = user.browser.tab("lessons").session.outline.lesson
    assert [(view.caption, view.link().spec) for view in lesson.views] == user.captions
