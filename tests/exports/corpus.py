"""The contracts that the tests of exports and examples run on, and the ways in which they judge replies."""

import json
import os
import re
from pathlib import Path

from harness import DATA, ROOT, check, proviso

HERE = Path(__file__).parent
CONTRACTS = HERE / "contracts"
PROVIDERS = ("openai", "anthropic", "gemini")

# A reply that has one of these faults does not have the contract's shape.
SHAPE_CODES = {"wrong_type", "missing", "unknown_key", "not_integer"}


def contracts(folder):
    """Every contract of this suite and of the others, with those that share a file written into `folder`."""
    found = [*CONTRACTS.glob("*.yaml"), *ROOT.glob("tests/bench/*.yaml"), *ROOT.glob("tests/cases/*.yaml")]
    for section in (ROOT / "tests/language/verdicts.txt").read_text(encoding="utf-8").split("\n== ")[1:]:
        name, body = section.split("\n", 1)
        found.append(folder / f"{name}.yaml")
        text = re.sub(r"(?m)^>.*\n?", "", body)
        found[-1].write_text(f"contract: {name}\nversion: 1.0.0\n{text}", encoding="utf-8")
    return sorted(found)


def tool_schemas(folder):
    """Real tools' schemas from the public data, if that is at hand: one in twenty, or in STEP."""
    step = int(os.environ.get("STEP", 20))
    files = sorted(DATA.glob("tool_schemas/*.jsonl")) if DATA else []
    lines = [line for path in files for line in path.read_bytes().splitlines()]
    paths = [folder / f"tool{index}.json" for index in range(0, len(lines), step)]
    for path, line in zip(paths, lines[::step], strict=True):
        path.write_text(json.dumps(json.loads(line)["schema"]))
    return paths


def examples(contract, count, seed=0):
    return proviso("example", contract, "--count", count, "--seed", seed).stdout.split("\n")[:-1]


def export(contract, form, *flags):
    """The export, or None if the format cannot express the contract."""
    done = proviso("export", contract, "--as", form, *flags, status=(0, 2))
    assert done.returncode == 0 or re.search(r"error\[E40[123]\]", done.stderr), done.stderr
    return done.stdout if done.returncode == 0 else None


def faults(contract, replies, *flags):
    """Each refused reply with its errors' codes."""
    reports = check(contract, replies, *flags)
    return [
        (reply, {error["code"] for error in report["errors"]})
        for reply, report in zip(replies, reports, strict=True)
        if report["status"] != "ok"
    ]
