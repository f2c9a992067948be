"""Examples with known answers, rounded to four places, through the command line."""

import json
from pathlib import Path

import numpy as np
import pytest

CASES = json.loads((Path(__file__).parent / "worked_examples.json").read_text("utf-8"))


def assert_matches(found, expected):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_matches(found[key], value)
    elif isinstance(expected, list):
        assert len(found) == len(expected)
        for pair in zip(found, expected, strict=True):
            assert_matches(*pair)
    elif isinstance(expected, float):
        assert np.round(found, 4) == expected
    else:
        assert found == expected


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['command']}: {case['shows']}")
def test_worked_example(case, cli, csv_of, tmp_path):
    data, classes = case["data"], case.get("classes")
    if case.get("matrix"):
        source = tmp_path / "matrix.csv"
        source.write_text("\n".join(",".join(map(str, row)) for row in data))
    else:
        source = data if isinstance(data, str) else csv_of(data, classes)
    outcome = cli(case["command"], source, "--json")
    if case["expect"] == "refused":
        assert outcome.refusal.startswith("clustersteps: ")
    else:
        assert_matches(outcome.json, case["expect"])
