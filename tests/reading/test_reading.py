"""Each rule of docs/reading.md, through the command line and through generated C."""

import json
import re
import unittest
from pathlib import Path

import finding
import mending
from docs import samples
from generated import Decoders
from harness import BUILD, ROOT, Case, check, json_lines, run
from rows import A, Accepted, B, text

CONTRACTS = {
    path.stem: path
    for path in [
        *sorted((Path(__file__).parent / "contracts").glob("*.yaml")),
        ROOT / "tests/cases/call.yaml",
        ROOT / "tests/cases/verdict.yaml",
    ]
}
TABLES = [*finding.TABLES.items(), *mending.TABLES.items()]
WHOLE_VALUES = [
    ("memo", {"text": "step 1", "n": 12, "tags": ["p q", "r 2"], "owner": {"text": "kit 3"}, "extra": "end 4"}),
    ("last", {"text": "a", "owner": {"text": "c"}}),
    ("words", ["a 1", "b", "c"]),
    ("grid", [[1, 2], [3], [4, 5]]),
    ("counts", {"a": 1, "b": 2}),
    ("anything", {"a": {"b": [1, "c"]}, "d": [2]}),
    ("anything", [{"a": 1}, {"b": 2}]),
]


class Reading(Case):
    def assert_outcomes(self, rows, reports):
        for (reply, outcome), report in zip(rows, reports, strict=True):
            with self.subTest(reply):
                if isinstance(outcome, Accepted):
                    got = (report["status"], report.get("value"), set(report["repairs"]))
                    self.assertEqual(got, ("ok", *outcome), report["errors"])
                else:
                    status, *codes = outcome.split()
                    self.assertEqual((report["status"], report.get("value")), (status, None))
                    self.assertLessEqual(set(codes), {error["code"] for error in report["errors"]})

    def test_command_line(self):
        for name, rows in TABLES:
            self.assert_outcomes(rows, check(CONTRACTS[name], replies(rows)))
        self.assert_outcomes(mending.STRICT, check(CONTRACTS["memo"], replies(mending.STRICT), "--strict"))

    def test_generated_decoders(self):
        decoders = Decoders(self.folder, CONTRACTS.values())
        for name, rows in TABLES:
            self.assert_outcomes(rows, decoders.check(CONTRACTS[name], replies(rows)))
        self.assert_outcomes(mending.STRICT, decoders.check(CONTRACTS["memo"], replies(mending.STRICT), strict=True))

    def test_no_stream_stops_a_reply_that_is_accepted(self):
        for name, rows in TABLES:
            lines = "".join(json.dumps(reply) + "\n" for reply in replies(rows))
            stops = json_lines(run(BUILD / "tests/stream/stream_cuts", CONTRACTS[name], 200, stdin=lines).stdout)
            for (reply, outcome), stop in zip(rows, stops, strict=True):
                self.assertFalse(stop and isinstance(outcome, Accepted), reply)

    def test_a_reply_that_starts_inside_reasoning(self):
        rows = [(f"Maybe {B}.[/THINK]\n{A}", text("a")), (A, "truncated open_reasoning")]
        for flags in ([], ["--strict"]):
            self.assert_outcomes(rows, check(CONTRACTS["memo"], replies(rows), "--reasoning-end", "[/THINK]", *flags))

    def test_one_slip_of_punctuation_loses_no_word(self):
        for name, value in WHOLE_VALUES:
            texts = sorted({slip for indent in (None, 1) for slip in slips(json.dumps(value, indent=indent))})
            for reply, report in zip(texts, check(CONTRACTS[name], texts), strict=True):
                if "value" in report:
                    self.assertEqual(words(report["value"]), words(value), reply)

    def test_the_manual(self):
        page = (ROOT / "docs/reading.md").read_text(encoding="utf-8")
        contract = self.write("note.yaml", samples("reading.md")[0])
        examples = re.findall(r"^\|(?:.*\|)? `([^`]+)` \| `([^`]+)` \|$", page, re.MULTILINE)
        self.assertGreater(len(examples), 40)
        for (reply, result), report in zip(examples, check(contract, replies(examples)), strict=True):
            shown = json.dumps(report["value"], ensure_ascii=False) if "value" in report else report["status"]
            self.assertEqual(shown, result, reply)

        named = re.findall(r"^\| `(\w+)` \|.*\| `([^`]+)` \| `[^`]+` \|$", page, re.MULTILINE)
        for (name, _), report in zip(named, check(contract, [reply for _, reply in named]), strict=True):
            self.assertIn(name, report["repairs"])
        for name in re.findall(r"PV_REPAIR_(\w+) =", (ROOT / "runtime/proviso.h").read_text()):
            self.assertIn(f"| `{name.lower()}` |", page)


def slips(reply):
    """The reply with one mark left out, replaced, or followed by a closer."""
    marks = "{}[]\",:'"
    for at, mark in enumerate(reply):
        if mark in marks:
            yield from (reply[:at] + slip + reply[at + 1 :] for slip in ["", *marks, mark + "}", mark + "]"])


def words(value):
    return sorted(re.findall(r"\w+", json.dumps(value)))


def replies(rows):
    return [reply for reply, _ in rows]


if __name__ == "__main__":
    unittest.main()
