"""What the Python tests share: running `proviso`, and building the C that it writes."""

import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PROVISO_BUILD", ROOT / "build"))
DATA = Path(os.environ["PROVISO_DATA"]) if os.environ.get("PROVISO_DATA") else None
PROVISO = BUILD / "proviso"
CC = [*shlex.split(os.environ.get("CC", "cc")), *shlex.split(os.environ.get("CFLAGS", ""))]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]


def run(*command, stdin="", status=(0,), **options):
    """Run a program and return its result as text. It must exit with one of `status`."""
    done = subprocess.run(
        [str(word) for word in command],
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        capture_output=True,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
    assert done.returncode in status, f"{command}: exit {done.returncode}\n{done.stdout[-2000:]}{done.stderr[-4000:]}"
    return done


def proviso(*arguments, **options):
    return run(PROVISO, *arguments, **options)


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def check(contract, replies, *flags):
    """Return the report of `proviso check` on each reply."""
    lines = "".join(json.dumps(reply) + "\n" for reply in replies)
    reports = json_lines(
        proviso("check", contract, "--jsonl", "--json", *flags, "-", stdin=lines, status=(0, 1)).stdout
    )
    assert len(reports) == len(replies)
    return reports


def build_program(output, *sources, flags=()):
    """Compile C without warnings, against the runtime that the build made."""
    library = BUILD / "runtime" / "libproviso.a"
    run(*CC, *WARNINGS, f"-I{BUILD / 'bundle'}", *sources, library, *flags, "-o", output)
    return output


class Case(unittest.TestCase):
    """A test with a scratch folder, whose path holds a space."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="proviso test ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path
