"""Prints how many TAP cases passed and failed, from Meson's testlog.json."""

import json
import re
import sys
from typing import Any


def count(program: dict[str, Any]) -> tuple[int, int]:
    """A program that crashes or times out between its cases counts as one failure."""
    lines = program.get("stdout", "").splitlines()
    cases = [line for line in lines if not re.search(r"# (SKIP|TODO)", line, re.IGNORECASE)]
    passed = sum(bool(re.match(r"ok\b", line)) for line in cases)
    failed = sum(bool(re.match(r"not ok\b", line)) for line in cases)
    return passed, failed if program["result"] in ("OK", "SKIP") else max(failed, 1)


def main(path: str) -> None:
    with open(path, encoding="utf-8") as log:
        counts = [count(json.loads(line)) for line in log]
    print(sum(passed for passed, _ in counts), sum(failed for _, failed in counts))


if __name__ == "__main__":
    main(sys.argv[1])
