"""Small replies with their right outcomes (model-labelled).

A case has `contract`, `name`, `reply`, and either `value` (the only right result) or `refuse` (the statuses that are
right, with `path` if an error must name one).
"""

import unittest
from pathlib import Path

from harness import Case, check, json_lines

HERE = Path(__file__).parent
CASES = json_lines((HERE / "replies.jsonl").read_text(encoding="utf-8"))


class Replies(Case):
    def assert_right(self, case, report):
        if "value" in case:
            self.assertEqual((report["status"], report.get("value")), ("ok", case["value"]))
            return
        self.assertIn(report["status"], case["refuse"])
        self.assertNotIn("value", report)
        if "path" in case:
            self.assertIn(case["path"], [error["path"] for error in report["errors"]])

    def test_command_line(self):
        for case in CASES:
            with self.subTest(case["name"]):
                self.assert_right(case, check(HERE / f"{case['contract']}.yaml", [case["reply"]])[0])


if __name__ == "__main__":
    unittest.main()
