"""What a suite may say, and what each expectation means."""

import unittest

from harness import proviso
from suites import ORDER, SuiteCase

INPUT = "Ship two  boxes\nof A-1 by Friday. 请尽快发货"
BIG = 2**63 - 1


def lines(*quantities):
    return {"lines": [{"sku": "A-1", "quantity": quantity} for quantity in quantities]}


# An expectation, a value that meets it, one that does not, and what is said of that one.
MEANINGS = [
    ({"status": "paid"}, {"status": "paid"}, {}, 'status: expected "paid", got "open"'),
    ({"id": BIG}, {"id": BIG}, {"id": BIG - 1}, f"id: expected {BIG}, got {BIG - 1}"),
    ({"id": 100.0}, {"id": 100}, {"id": 10}, "id: expected 100.0, got 10"),
    ({"v1.2": False}, {"v1.2": False}, {}, "v1.2: expected false, got nothing"),
    ({"note": {"one_of": ["a", None]}}, {}, {"note": "b"}, 'note: expected "a" or null, got "b"'),
    ({"id": {"min": 2, "max": 3}}, {"id": 3}, {"id": 4}, "id: expected at most 3, got 4"),
    ({"id": {"min": -2.5}}, {"id": -2}, {"id": -3}, "id: expected at least -2.5, got -3"),
    ({"due": None}, {"due": None}, {"due": "May"}, 'due: expected no value, got "May"'),
    ({"due": {"absent": True}}, {}, {"due": "May"}, 'due: expected no value, got "May"'),
    ({"due": {"absent": False}}, {"due": "May"}, {"due": None}, "due: expected a value, got null"),
    ({"note": {"quoted": True}}, {"note": "two boxes of"}, {"note": "Two"}, "note: expected a quotation from the"),
    ({"note": {"quoted": True}}, {"note": "尽快"}, {}, "note: expected a quotation from the input, got nothing"),
    ({"note": {"quoted": True, "optional": True}}, {}, {"note": "Monday"}, "note: expected a quotation"),
    ({"lines[1].quantity": 2}, lines(1, 2), lines(2), "lines[1].quantity: expected 2, got nothing"),
    ({"lines[*].quantity": {"max": 2}}, lines(1, 2), lines(1, 3), "lines[1].quantity: expected at most 2, got 3"),
    ({"lines[*].quantity": 1}, lines(), {}, "lines[*].quantity: expected 1, got nothing"),
    ({"lines": [{"quantity": 1, "sku": "A-1"}]}, lines(1), lines(1, 1), "lines: expected [{"),
    ({"limits": {"min": 1}}, {"limits": {"min": 1, "max": 2}}, {"limits": {"min": 2, "max": 2}}, "limits.min: exp"),
    ({"payment.last4": "1234"}, {"payment": {"by": "card", "last4": "1234"}}, {}, "payment.last4: expected"),
    ({"payment.by": "cash"}, {"payment": {"by": "cash", "change": 0}}, {}, 'payment.by: expected "cash"'),
    ({"stock[*]": {"min": 1}}, {"stock": {"north": 1}}, {"stock": {"south": 0}}, "stock.south: expected at least 1"),
    ({'extra["a.b"][0]': 1}, {"extra": {"a.b": [1.0]}}, {"extra": {"a.b": ["1"]}}, 'expected 1, got "1"'),
    ({"extra": {"equals": {"a": 1}}}, {"extra": {"a": 1}}, {"extra": {"a": 1, "b": 2}}, "extra: expected {"),
]

MISTAKES = [
    ({"expect": {"stauts": "open"}}, "the contract has no field `stauts`", "did you mean `status`?"),
    ({"expect": {"lines[0].skew": "a"}}, "`lines[0]` has no field `skew`", "sku"),
    ({"expect": {"lines.sku": "a"}}, "`lines` has no field `sku`", "`lines[*]` for every item"),
    ({"expect": {"lines[5].sku": "a"}}, "`lines` has no item `[5]`", ""),
    ({"expect": {"id[0]": 1}}, "`id` has no item `[0]`", ""),
    ({"expect": {"stock.norht": 1}}, "`stock` has no field `norht`", "did you mean `north`?"),
    ({"expect": {"status": "payed"}}, "the expected value is not valid", "paid"),
    ({"expect": {"status": {"one_of": ["open", "shut"]}}}, "the expected value is not valid", "shut"),
    ({"expect": {"payment.by": "cheque"}}, "`payment.by` cannot be the text `cheque`", "`card` or `cash`"),
    ({"expect": {"status": {"oneof": ["open"]}}}, "unknown test `oneof` of `status`", "did you mean `one_of`?"),
    ({"expect": {"status": {"one_of": []}}}, "`one_of` needs at least one value", ""),
    ({"expect": {"status": {}}}, "this expects nothing of `status`", ""),
    ({"expect": {"status": {"absent": True}}}, "`status` always has a value", ""),
    ({"expect": {"id": {"min": 2, "max": 1}}}, "`max` is below `min`", ""),
    ({"expect": {"id": {"quoted": True}}}, "`quoted` is for text, which `id` is not", ""),
    ({"expect": {"lines": {"min": 1}}}, "`min` is for a number, which `lines` is not", "`expr`"),
    ({"expr": "this.idd > 0"}, "idd", "did you mean `id`?"),
    ({"status": "refuse"}, "cannot expect the status `refuse`", "did you mean `refused`?"),
    ({"status": "refused", "expect": {"id": 1}}, "would never be tested", ""),
    ({"kind": "adverserial"}, "`kind` cannot be `adverserial`", "did you mean `adversarial`?"),
    ({"expected": {"id": 1}}, "unknown key `expected` in a case", "did you mean `expect`?"),
    ({"id": "first"}, "two cases have the id `first`", "the first is here"),
    ({"input": None}, "`input` must be text", ""),
]


class Expectations(SuiteCase):
    def trials(self, case, *replies, **keys):
        recording = self.recording(*[(0, reply) for reply in replies])
        return self.evaluate(self.suite(case, **keys), "--replay", recording)["cases"][0]["trials"]

    def test_meanings(self):
        for expect, good, bad, message in MEANINGS:
            with self.subTest(expect):
                met, missed = self.trials({"input": INPUT, "expect": expect}, {"id": 1, **good}, {"id": 1, **bad})
                self.assertEqual((met["passed"], met["errors"]), (True, []))
                self.assertEqual((missed["passed"], missed["layer"]), (False, "expectations"))
                self.assertIn(message, "{path}: {message}".format(**missed["errors"][0]))

    def test_null_in_any_spelling(self):
        cases = "".join(
            f"- {{id: {n}, input: x, expect: {{due: {null}}}}}\n" for n, null in enumerate(["~", "", "Null"])
        )
        suite = self.write("suite.yaml", f"contract: {ORDER}\ncases:\n{cases}")
        replies = self.recording(*[(n, {"id": 1, "due": None}) for n in range(3)])
        self.assertTrue(self.evaluate(suite, "--replay", replies)["passed"])

    def test_expressions(self):
        case = {"expr": ["this.id > 0", "size(this.lines) == 2"]}
        met, false, absent = self.trials(case, {"id": 1, **lines(1, 1)}, {"id": 0, **lines(1, 1)}, {"id": 1})
        self.assertTrue(met["passed"])
        self.assertEqual([error["message"] for error in false["errors"]], ["`this.id > 0` is false"])
        self.assertIn("has no answer", absent["errors"][0]["message"])

    def test_an_expected_status(self):
        trials = self.trials({"status": ["no_json", "rule"]}, "I cannot.", {"id": 13}, {"id": 1}, "{")
        self.assertEqual([trial["passed"] for trial in trials], [True, True, False, False])
        self.assertEqual(trials[2]["errors"][0]["message"], "expected no_json or rule, got ok")

    def test_the_suite_can_expect_something_of_every_case(self):
        self.assertEqual([t["passed"] for t in self.trials({}, {"id": 1}, {"id": 2}, expect={"id": 1})], [True, False])

    def test_a_root_that_is_no_object(self):
        contract = self.write("label.yaml", "contract: label\nversion: 1.0.0\nenum: [spam, ham]\n")
        for expect in "spam", {"one_of": ["spam"]}:
            trials = self.trials({"expect": expect}, "spam", '"ham"', contract=contract)
            self.assertEqual([trial["passed"] for trial in trials], [True, False])

    def test_a_review_fails_nothing_and_hides_no_failure(self):
        case = {"review": "Is it polite?", "expect": {"id": 1, "note": {"review": "Fair?"}}}
        replies = self.recording((0, {"id": 1, "note": "a"}), (1, {"id": 2}))
        asked, failed = self.evaluate(self.suite(case, case), "--replay", replies)["cases"]
        self.assertEqual((asked["outcome"], failed["outcome"]), ("review", "fail"))
        self.assertEqual([q["message"] for q in asked["trials"][0]["review"]], ["Fair?", "Is it polite?"])

    def test_a_failure_points_into_the_answer_and_not_a_draft(self):
        reply = "<think>{'id': 7}, or {'id': 8}</think> See [1].\n```json\n{extra: {id: 7}, 'id': 7,}\n```"
        (trial,) = self.trials({"expect": {"id": 1}}, reply)
        self.assertEqual(trial["errors"][0]["offset"], reply.rindex("7"))


class Loading(SuiteCase):
    def test_mistakes_are_errors_before_anything_is_sent(self):
        for case, message, advice in MISTAKES:
            with self.subTest(case):
                said = self.refusal(self.suite({"id": "first"}, case), "--replay", self.recording())
                self.assertRegex(said, r"suite\.yaml:1:\d+: error\[E\d+\]")
                self.assertIn(message, said)
                self.assertIn(advice, said)

    def test_files_that_are_no_suite(self):
        self.assertIn("this is a contract, not a suite", self.refusal(ORDER, "--replay", "-"))
        self.assertIn("at least one case", self.refusal(self.suite(), "--replay", "-"))
        self.assertIn("gone.yaml: error", self.refusal(self.suite({}, contract="gone.yaml"), "--replay", "-"))

    def test_checks_that_cannot_run_are_named(self):
        arguments = self.suite({}), "--replay", self.recording((0, {"id": 1}))
        self.assertEqual(self.evaluate(*arguments)["skipped_checks"], ["in_stock"])
        self.assertIn("Checks not run: in_stock", proviso("eval", *arguments).stdout)

    def test_lacking_kinds_are_named(self):
        suite, replies = self.suite({}, {"kind": "long"}), self.recording((0, {"id": 1}), (1, {"id": 1}))
        lacking = ["missing", "ambiguous", "adversarial", "multilingual"]
        self.assertEqual(self.evaluate(suite, "--replay", replies)["lacking_kinds"], lacking)
        self.assertIn("lacks: " + ", ".join(lacking), proviso("eval", suite, "--replay", replies).stdout)


if __name__ == "__main__":
    unittest.main()
