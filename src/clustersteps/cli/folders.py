"""A folder that a command fills. It records the request, so that no other replaces its files."""

import json
from collections.abc import Iterable
from pathlib import Path

from clustersteps.algorithms import Refused

RECORD = ".clustersteps.json"


class OutputFolder:
    """`request` is whatever decides the files' content, in a form that JSON holds."""

    def __init__(self, path: Path, request: object, force: bool) -> None:
        self.path, self.force = path, force
        self.record = json.dumps(request, ensure_ascii=False, sort_keys=True).encode()

    def check(self, patterns: Iterable[str]) -> None:
        """Refuse, before any work, if files like these came from anything but this request."""
        record = self.path / RECORD
        if self.force or (record.is_file() and record.read_bytes() == self.record):
            return
        for found in sorted(file for pattern in patterns for file in self.path.glob(pattern)):
            raise Refused(
                "“{name}” is there already, from a different request. Choose another folder, or add"
                " --force to overwrite it.",
                name=str(found),
            )

    def write(self, files: dict[str, bytes]) -> None:
        for name, content in {**files, RECORD: self.record}.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(content)
