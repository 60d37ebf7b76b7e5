"""Each rule of docs/reading.md, through the command line and through generated C."""

import unittest
from pathlib import Path

import finding
import mending
from generated import Decoders
from harness import ROOT, Case, check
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

    def test_a_reply_that_starts_inside_reasoning(self):
        rows = [(f"Maybe {B}.[/THINK]\n{A}", text("a")), (A, "truncated open_reasoning"), (f"{A}[/THINK]", "no_json")]
        for flags in ([], ["--strict"]):
            rows = rows[:2] if flags else rows
            self.assert_outcomes(rows, check(CONTRACTS["memo"], replies(rows), "--reasoning-end", "[/THINK]", *flags))


def replies(rows):
    return [reply for reply, _ in rows]


if __name__ == "__main__":
    unittest.main()
