"""examples/evaluation, and the documents that quote it."""

import re
import shlex
import shutil
import unittest

from harness import ROOT, proviso
from suites import SuiteCase, fraction

EXAMPLE = ROOT / "examples" / "evaluation"
README, GUIDE = (EXAMPLE / "README.md").read_text(), (ROOT / "docs" / "evaluation.md").read_text()


def block(document, language):
    return re.search(rf"```{language}\n(.*?)```", document, re.DOTALL)[1]


class Example(SuiteCase):
    def test_the_regression_is_caught(self):
        runs = "--replay", EXAMPLE / "candidate.jsonl", "--baseline", EXAMPLE / "baseline.jsonl"
        report = self.evaluate(EXAMPLE / "suite.yaml", *runs)
        worse = ["refund", "injection", "late-or-refund", "markup", "rambling", "password"]
        self.assertEqual((report["passed"], report["comparison"]["worse"], report["lacking_kinds"]), (False, worse, []))
        self.assertEqual(fraction(report["run"]["rates"]["format"]), (9, 12))
        self.assertEqual(fraction(report["baseline"]["rates"]["expectations"]), (6, 12))

    def test_the_documented_command(self):
        shutil.copytree(EXAMPLE, self.folder, dirs_exist_ok=True)
        command = block(README, "sh")
        self.assertIn(command, GUIDE)
        done = proviso(*shlex.split(command)[1:], cwd=self.folder, status=(1,))
        self.assertEqual(done.stderr, "")
        self.assertIn("More cases got worse than chance is likely to explain (sign test, p = 0.031)", done.stdout)
        self.assertIn("Regression: 6 cases got worse", (self.folder / "report.html").read_text())

    def test_the_guide_quotes_the_suite(self):
        self.assertIn(block(GUIDE, "yaml"), (EXAMPLE / "suite.yaml").read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
