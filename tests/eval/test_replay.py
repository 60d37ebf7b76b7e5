"""Replaying recordings, comparing them, and the reports."""

import json
import unittest
from math import comb
from xml.etree import ElementTree

from harness import proviso
from suites import SuiteCase, fraction

GOOD, WRONG = {"id": 1}, {"id": 2}
EXPECTS = {"expect": GOOD}


class Replay(SuiteCase):
    def test_each_layer_counts_what_reaches_it(self):
        takes = [{"case": "0", "status": "refused"}, (1, "{"), (2, {}), (3, {"id": 13}), (4, WRONG), (5, GOOD)]
        takes.append({"case": 6, "reply": json.dumps(GOOD), "attempts": 2, "input_tokens": 30, "output_tokens": 4})
        run = self.evaluate(self.suite(*[EXPECTS] * 8), "--replay", self.recording(*takes))["run"]
        counts = {"reply": 6, "format": 5, "schema": 4, "rules": 3, "expectations": 2, "first_try": 2}
        self.assertEqual(
            {name: fraction(r) for name, r in run["rates"].items()}, {k: (n, 8) for k, n in counts.items()}
        )
        failures = ["refused", "truncated", "schema", "rule", "expectation", "no_reply"]
        self.assertEqual(run["failures"], dict.fromkeys(failures, 1))
        self.assertEqual((run["attempts"], run["input_tokens"], run["output_tokens"]), (8, 30, 4))

    def test_a_case_with_no_reply_fails(self):
        stale = {"case": "0", "reply": json.dumps(GOOD), "input_digest": "of another input"}
        for takes in [], [{"case": "0"}], [{"case": "0", "reply": None}], [stale]:
            report = self.evaluate(self.suite({"status": ["ok", "empty"]}), "--replay", self.recording(*takes))
            self.assertEqual((report["passed"], report["run"]["failures"]), (False, {"no_reply": 1}))
        report = self.evaluate(self.suite({}), "--replay", self.recording((0, GOOD)), "--repeat", 2)
        self.assertEqual(fraction(report["cases"][0]["rate"]), (1, 2))

    def test_a_recorded_verdict_passes_nothing(self):
        claimed = {"case": "0", "reply": "{}", "status": "ok", "passed": True, "stopped": True, "contract_digest": "x"}
        cut = {"case": "1", "reply": json.dumps(GOOD), "status": "truncated", "stopped": True}
        report = self.evaluate(self.suite({}, {}), "--replay", self.recording(claimed, cut))
        self.assertEqual(report["run"]["failures"], {"schema": 1, "truncated": 1})

    def test_strict(self):
        arguments = self.suite({}), "--replay", self.recording((0, '{"id": 1,}'))
        self.assertTrue(self.evaluate(*arguments)["passed"])
        self.assertFalse(self.evaluate(*arguments, "--strict")["passed"])

    def test_files_as_people_save_them(self):
        suite, clean = self.suite(EXPECTS, EXPECTS), self.recording((0, GOOD), (1, WRONG))
        expected = self.evaluate(suite, "--replay", clean)
        self.write(clean.name, "\ufeff" + clean.read_text().replace("\n", " \r\n\r\n").rstrip())
        self.assertEqual(self.evaluate(suite, "--replay", clean), expected)

    def test_a_reply_that_is_not_text_fails_only_its_case(self):
        replies = self.recording((0, '{"id": 1, "note": "\ud83d"}'), (1, GOOD))
        self.assertEqual(self.evaluate(self.suite({}, {}), "--replay", replies)["run"]["failures"], {"syntax": 1})

    def test_bad_lines_name_their_place(self):
        for line, message in [
            ('{"case": "0", "reply": "x"', "not one well-formed JSON object"),
            ('["0", "x"]', "one JSON object a line"),
            ('{"id": "0", "reply": "x"}', "no `case`"),
            ('{"case": "0", "reply": {"id": 1}}', "`reply` must be a string"),
            ('{"case": "0", "repeat": -1}', "`repeat` must be a whole number"),
            ('{"case": "0", "repeat": 999999}', "at most 1000 repeats"),
            ('{"case": "0", "status": "fine"}', "`fine` is not a status"),
            ('{"proviso_recording": 2, "case": []}', "a later release"),
        ]:
            with self.subTest(line):
                said = self.refusal(self.suite({}), "--replay", self.write("run.jsonl", "\n" + line))
                self.assertRegex(said, rf"run\.jsonl:2: .*{message}")

    def test_warnings(self):
        replies = self.recording({"case": "0", "reply": json.dumps(GOOD), "prompt_digest": "old"}, ("typo", GOOD))
        said = proviso("eval", self.suite({}), "--replay", replies).stderr
        self.assertIn("1 case that the suite does not: `typo`", said)
        self.assertIn("recorded with another prompt", said)

    def test_wrong_usage(self):
        suite, replies = self.suite({}), self.recording((0, GOOD))
        before = suite.read_text(), replies.read_text()
        self.assertIn("or `--replay FILE`", self.refusal(suite))
        self.assertIn("asks no model", self.refusal(suite, "--replay", replies, "--record", self.folder / "new"))
        self.assertIn("`--repeat` takes", self.refusal(suite, "--replay", replies, "--repeat", "0"))
        self.assertIn("name another file", self.refusal(suite, "--replay", replies, "--html", replies))
        self.assertIn("name another file", self.refusal(suite, "--replay", replies, "--junit", suite))
        self.assertEqual((suite.read_text(), replies.read_text()), before)


class Baseline(SuiteCase):
    def compare(self, cases, before, now, *options):
        baseline = self.recording(*before, name="baseline.jsonl")
        return self.evaluate(self.suite(*cases), "--replay", self.recording(*now), "--baseline", baseline, *options)

    def test_only_a_regression_fails(self):
        down = {"case": "0", "status": "transport"}
        for before, now, change, passed in [
            ([GOOD], [GOOD], "same", True),
            ([WRONG], [WRONG], "same", True),
            ([WRONG], [GOOD], "better", True),
            ([GOOD], [WRONG], "worse", False),
            ([GOOD], [], "worse", False),
            ([GOOD, WRONG], [GOOD, GOOD, WRONG, WRONG], "same", True),
            ([GOOD, WRONG], [GOOD, WRONG, WRONG], "worse", False),
            ([], [GOOD], "new", True),
            ([], [WRONG], "new", False),
            ([down], [WRONG], "new", False),
        ]:
            with self.subTest(before=before, now=now):
                report = self.compare([EXPECTS], [r if r is down else (0, r) for r in before], [(0, r) for r in now])
                self.assertEqual((report["cases"][0]["change"], report["passed"]), (change, passed))

    def test_gains_hide_no_loss_and_high_risk_comes_first(self):
        cases = [{**EXPECTS, "risk": risk} for risk in ["low", "medium", "high"]] + [EXPECTS] * 12
        before = [(n, GOOD if n < 3 else WRONG) for n in range(15)]
        report = self.compare(cases, before, [(n, WRONG if n < 3 else GOOD) for n in range(15)])
        self.assertEqual((report["passed"], report["comparison"]["worse"]), (False, ["2", "1", "0"]))
        self.assertAlmostEqual(report["comparison"]["p_value"], 2 * sum(comb(15, k) for k in range(4)) / 2**15)

    def test_a_stricter_contract_is_a_regression(self):
        take = {
            "case": "0",
            "reply": '{"id": 13}',
            "status": "ok",
            "passed": True,
            "contract_digest": "before the rule",
        }
        self.assertEqual(self.compare([{}], [take], [take])["comparison"]["worse"], ["0"])

    def test_intervals_are_wilsons_and_repeats_do_not_narrow_them(self):
        # 81 of 263 is the first example of Newcombe (1998), Statistics in Medicine 17: 857-872.
        takes, suite = [(n, GOOD if n < 81 else WRONG) for n in range(263)], self.suite(*[EXPECTS] * 263)
        for repeats in 1, 3:
            rate = self.evaluate(suite, "--replay", self.recording(*takes * repeats))["run"]["rates"]["expectations"]
            self.assertEqual((round(rate["low"], 4), round(rate["high"], 4)), (0.2553, 0.3662))


class Reports(SuiteCase):
    def reports(self, suite, *options):
        page, junit = self.folder / "out" / "page.html", self.folder / "out" / "junit.xml"
        text = proviso("eval", suite, *options, "--html", page, "--junit", junit, status=(1,)).stdout
        return text, page.read_text(), junit.read_text(), json.dumps(self.evaluate(suite, *options))

    def test_junit_agrees_with_the_exit_status(self):
        suite = self.suite(EXPECTS, EXPECTS, EXPECTS, {"review": True})
        baseline = self.recording((0, GOOD), (1, GOOD), (2, WRONG), name="baseline.jsonl")
        replies = self.recording((0, GOOD), (1, WRONG), (2, WRONG), (3, GOOD))
        text, _, junit, _ = self.reports(suite, "--replay", replies, "--baseline", baseline)
        results = [[child.tag for child in case] for case in ElementTree.fromstring(junit).iter("testcase")]
        self.assertEqual(results, [[], ["failure"], ["skipped"], ["skipped"]])
        self.assertIn("Regression: 1 case got worse and 0 better. 2 of 4 cases passed; 1 of them needs review.", text)
        self.assertIn("Chance could explain this", text)

    def test_users_text_stays_text(self):
        nasty = "<b a='\"'>&amp;]]>{{title}}\x1b[2J\u202e"
        suite = self.suite({"id": nasty, "input": nasty, "expect": {"note": "x"}})
        replies = self.recording((nasty, json.dumps({"id": 1, "note": nasty}) + "\0\udcff\uffff"))
        text, page, junit, _ = self.reports(suite, "--replay", replies)
        for report in text, page, junit:
            self.assertNotRegex(report, "[\0\x1b\u202e]")
        self.assertNotIn("<b a", page)
        name = ElementTree.fromstring(junit).find(".//testcase").get("name")
        self.assertEqual(name, nasty.replace("\x1b", "\ufffd").replace("\u202e", "\ufffd"))

    def test_no_report_shows_a_sensitive_value(self):
        fields = "{n: integer, card: {fields: {pin: {type: string, max_length: 8, sensitive: true}}}}"
        contract = self.write("card.yaml", f"contract: card\nversion: 1.0.0\nfields: {fields}\n")
        expectations = [{"n": 2}, {"card.pin": "SECRET2"}, {"card": {"equals": {"pin": "SECRET3"}}}, {}]
        suite = self.suite(*[{"input": "SECRET0", "expect": e} for e in expectations], contract=contract)
        replies = self.recording(*[(n, {"n": 1, "card": {"pin": "SECRET1" * (1 + n // 3)}}) for n in range(4)])
        for report in self.reports(suite, "--replay", replies):
            self.assertNotIn("SECRET", report)
            self.assertIn("expected 2, got 1", report)

    def test_a_long_reply_is_abridged_round_its_error(self):
        reply = "é" * 100_000 + json.dumps(WRONG) + "é" * 100_000
        _, page, _, _ = self.reports(self.suite(EXPECTS), "--replay", self.recording((0, reply)))
        self.assertIn('<mark data-number="1">2</mark>', page)
        self.assertNotIn("\ufffd", page)
        self.assertLess(len(page), 20_000)


if __name__ == "__main__":
    unittest.main()
