"""Times generated decoders on hostile text of N and 10 N bytes, and fails if the time is not linear."""

import argparse
import re
import sys
from pathlib import Path
from random import Random

from harness import BUILD, CC, proviso, run
from test_reading import CONTRACTS

HERE, FOLDER = Path(__file__).parent, BUILD / "hostile"
ROOTS = ["memo", "last", "words", "call", "counts", "anything", "count", "verdict"]
WORST_RATIO = 20  # linear time gives 10, and quadratic 100
NEGLIGIBLE = 1  # ns a byte, below which a ratio shows only the caches

RUNS = [
    *"{[}]\"'`\\/#<,: \n0“\u3000",
    *(
        "{}",
        "[]",
        "[1]",
        "[1",
        "[0, 1) ",
        '{"',
        '["',
        "{'",
        "{“",
        "{a",
        "{a:",
        "{{}",
        '{"a":',
        '"a":{',
        "[/*]",
        "{//\n",
    ),
    *("```", "```json\n", "```\n[1]\n", "<think>", "</think>", "</thin", "<think></think>", "\\n", "{ \u3000"),
    *('{"text":"a"}', '{"text":"a"}}', '{"text":"a"}{"text":"b"}', '{"text":1,}', '["a"]\n', '{"a":1}[1]"', '{"z":1} '),
    *('{"name":"dim","arguments":{"level":1}}', '{"memo":', '[{"text":"a"},', '{"text":"\udcff"}', '{"a":"b"c}'),
]

# What comes before a run, the runs, and what comes after.
SETTINGS = [
    ("", RUNS, ""),
    ("<think>", ["<", "</thin"], ""),
    ('{"text":"a"}', ["}", " ", '"', "[", "`", ",", "(]"], "}"),
    (
        '{"text":"',
        ["\\", "\\\\", '\\"', "\\t", "\\ta", "\\(", "\\u0041", '"a" ', '1" ', '„" ', '"“', '",“', "\n"],
        '"}',
    ),
    ("{“text”:“", ["“", "“”"], "”}"),
    ('{"text":"a"', [" ", "/**/", "//\n", "\\n", ',"text":"a"', ',"z":1', ' "z":1', ',"tags":"[1]"', ',"id":"a"'], "}"),
    ('{"z":1', ["\n\u3000", "\n\\n", ",", ",“", ",'", "/", "/a", "\n", '"', "0"], "}"),
    ('{"x":0.', ["0", "9"], "1}"),
    ('{"x":0.5', ["0"], "1}"),
    ('{"x":1e', ["0", "9"], "}"),
    ("{", ['"a":1,', '"x":0.1,', '"x":1e308,', '"x":2.4703282292062327e-324,', '"k@":1,', "a"], '"text":"a"}'),
    ('{"arguments":', ['{"a":', "["], ""),
    ('{"arguments":{', ['"a":1,'], '},"name":"dim"}'),
    ("[", ['"a",', "1,", "[],", "{}", " "], "]"),
    ('"', ["[", '\\"', "a"], '"'),
]

PIECES = [*RUNS, '"text":', '"name":"show",', '"arguments":', '"tags":', '"a"', "/*", "*/", "//", "..", "x", "1"]


def mixtures(count):
    rng = Random(1)
    return [tuple("".join(rng.choices(PIECES, k=rng.randint(least, 3))) for least in (0, 2, 0)) for _ in range(count)]


def text_of(shape, size):
    """An `@` in a run stands for its number."""
    head, unit, tail = (part.encode(errors="surrogateescape") for part in shape)
    count = size // len(unit)
    body = b"".join(unit.replace(b"@", b"%06d" % n) for n in range(count)) if b"@" in unit else unit * count
    return head + body + tail


def build(goal):
    folder, source = FOLDER / goal, '#include "timer.h"\n'
    proviso("compile", *(CONTRACTS[root] for root in ROOTS), "-o", folder, "--optimize", goal)
    for root in ROOTS:
        c_type = re.search(r"_write\(const (.*?) ?\*value", (folder / f"{root}.pv.h").read_text())[1]
        source += f'#include "{root}.pv.c"\nDEFINE_DECODER({root}, {c_type})\n'
    source += f"decoder *const decoders[] = {{{', '.join(f'decode_{root}' for root in ROOTS)}}};\n"
    (folder / "decoders.c").write_text(source)
    flags = ["-O2", BUILD / "runtime/libproviso.a"] if goal == "speed" else ["-Os", BUILD / "bundle/proviso.c"]
    sources = [HERE / "timer.c", folder / "decoders.c"]
    run(*CC, f"-I{HERE}", f"-I{BUILD / 'bundle'}", *sources, *flags, "-o", folder / "timer")
    return folder / "timer"


def measure(timer, shape, size, rounds):
    """For each root, the ratio of the two times and the nanoseconds a byte of the longer text."""
    texts = [text_of(shape, size), text_of(shape, 10 * size)]
    records = [b"%d %d\n%s" % (root, len(text), text) for root in range(len(ROOTS)) for text in texts]
    times = [int(word) for word in run(timer, stdin=b"".join(records) * rounds).stdout.split()]
    best = [min(times[place :: len(records)]) for place in range(len(records))]
    return [
        (long / short if long > NEGLIGIBLE * len(texts[1]) else 0, long / len(texts[1]), root, shape)
        for root, short, long in zip(ROOTS, best[::2], best[1::2], strict=True)
    ]


def main():
    parser = argparse.ArgumentParser(prog="./dev bench-hostile", description=__doc__)
    parser.add_argument("--bytes", type=int, default=2000, help="N")
    parser.add_argument("--mixtures", type=int, default=30, help="how many random mixtures to add")
    options = parser.parse_args()
    shapes = [(head, unit, tail) for head, units, tail in SETTINGS for unit in units] + mixtures(options.mixtures)
    print(f"{len(shapes)} texts of {options.bytes:,} and {10 * options.bytes:,} bytes, {len(ROOTS)} roots, CPU time")
    is_linear = True
    for goal in ("speed", "size"):
        timer, rows = build(goal), []
        for shape in shapes:
            first = measure(timer, shape, options.bytes, 1)
            rows += first if max(first)[0] < 13 else measure(timer, shape, options.bytes, 5)
        costs = sorted(rows, key=lambda row: row[1])
        print(f"{goal} build: median {costs[len(costs) // 2][1]:.0f} ns a byte")
        for title, (ratio, cost, root, shape) in (("worst ratio", max(rows)), ("worst cost", costs[-1])):
            print(f"  {title:<12}{ratio:6.1f}x{cost:8.0f} ns a byte  {root}: {' '.join(map(ascii, shape))}")
        is_linear &= max(rows)[0] <= WORST_RATIO
    return not is_linear


if __name__ == "__main__":
    sys.exit(main())
