"""What ELF object files need from outside, and what they could write to."""

import re

from harness import run

MEMORY_FUNCTIONS = {"memcpy", "memmove", "memset", "memcmp", "memchr"}


def imports(*objects):
    """The symbols that the objects use and do not define."""
    rows = [line.split() for line in run("readelf", "-sW", *objects).stdout.splitlines() if re.match(r" +\d+:", line)]
    named = [row for row in rows if len(row) >= 8]
    return {row[-1] for row in named if row[-2] == "UND"} - {row[-1] for row in named if row[-2] != "UND"}


def writable_sections(*objects):
    """Tables of pointers are in .data.rel.ro, which only the loader writes."""
    sections = re.findall(r"\] (\S+) +\w+ +\w+ \w+ (\w+) \w+ +WA", run("readelf", "-SW", *objects).stdout)
    return [name for name, size in sections if int(size, 16) and not name.startswith(".data.rel.ro")]
