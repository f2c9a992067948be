import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from clustersteps.cli.commands import execute

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The one line of a refusal."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self
        return self.err


@pytest.fixture
def cli(capsys):
    def call(*arguments):
        words = [w for a in arguments for w in (a.split() if isinstance(a, str) else [str(a)])]
        return Outcome(execute(words), *capsys.readouterr())

    return call


@pytest.fixture
def csv_of(tmp_path):
    def write(points, classes=None):
        header = ["x", "y", "z", "w"][: len(points[0])] + ["class"] * bool(classes)
        rows = [[*p, *([classes[i]] if classes else [])] for i, p in enumerate(points)]
        path = tmp_path / "points.csv"
        path.write_text("\n".join(",".join(map(str, row)) for row in [header, *rows]))
        return path

    return write
