"""`proviso example`."""

import json
import unittest

from corpus import CONTRACTS, contracts, examples, faults, tool_schemas
from harness import ROOT, Case, proviso

TICKET = ROOT / "tests/bench/ticket.yaml"


class Examples(Case):
    def contract(self, body):
        return self.write("sample.yaml", f"contract: sample\nversion: 1.0.0\n{body}\n")

    def values(self, body, count=3):
        return [json.loads(reply) for reply in examples(self.contract(body), count)]

    def test_every_example_is_valid_in_both_modes(self):
        for contract in [*contracts(self.folder), *tool_schemas(self.folder)]:
            with self.subTest(contract.name):
                replies = examples(contract, 12, seed=5)
                self.assertEqual(len(replies), 12)
                self.assertEqual(faults(contract, replies, "--strict") + faults(contract, replies), [])

    def test_the_second_and_third_are_at_the_bounds(self):
        _, least, most = map(json.loads, examples(CONTRACTS / "scalars.yaml", 3))
        for key, low, high in [("byte", -128, 127), ("huge", 2**63, 2**64 - 1), ("odd_step", -98, -7)]:
            self.assertEqual((least[key], most[key]), (low, high))
        self.assertEqual((least["price"], most["price"], least["single"]), (0.01, 99.99, None))
        self.assertEqual((least["ratio"], most["ratio"]), (-0.24999999999999997, 0.12499999999999999))
        for key, low, high in [("slug", 5, 12), ("even", 4, 6), ("blank", 0, 2), ("word", 3, 8)]:
            self.assertEqual((len(least[key]), len(most[key])), (low, high))
        self.assertEqual((len(most["long"]), len(most["many"])), (3500, 2500))
        self.assertNotIn("long", least)

    def test_the_seed_decides(self):
        self.assertEqual(examples(TICKET, 20, seed=1), examples(TICKET, 30, seed=1)[:20])
        self.assertNotEqual(examples(TICKET, 20, seed=1), examples(TICKET, 20, seed=2))
        self.assertGreater(len(set(examples(TICKET, 2100))), 2000)

    def test_every_variant_and_choice_comes_up(self):
        calls = [json.loads(reply) for reply in examples(CONTRACTS / "agent.yaml", 60)]
        self.assertEqual({call["name"] for call in calls}, {"route", "note", "ping"})
        self.assertEqual({call["arguments"].get("by") for call in calls}, {"foot", "rail", None})

    def test_many_distinct_items_and_keys(self):
        for value in self.values("list: {type: integer, min: 1, max: 300}\nunique: true\nmin_items: 300"):
            self.assertEqual(sorted(value), list(range(1, 301)))
        for value in self.values("map: boolean\nmin_items: 500"):
            self.assertGreaterEqual(len(value), 500)

    def test_a_type_that_is_only_a_condition(self):
        inner = "{fields: {a: string, b: string, c: {list: string}, d: {type: string, optional: true}}}"
        for value in self.values(f"map: json\nmin_items: 1\npatterns: {{'.': {inner}}}", 10):
            self.assertTrue(all({"a", "b", "c"} <= set(part) for part in value.values()))

    def test_tight_limits_are_kept(self):
        for value in self.values("list: {list: string}\nlimits: {bytes: 12, depth: 1}", 10):
            self.assertEqual(value, [])

    def test_a_rule_that_cannot_be_guessed(self):
        body = (
            "fields: {n: integer}\nrules: [{id: root, expr: this.n * this.n == 15241383936, message: must be the root}]"
        )
        done = proviso("example", self.contract(body), status=(2,))
        self.assertIn("found no valid reply: must be the root", done.stderr)
        self.assertEqual(self.values(body + "\nexamples: [{n: 123456}]", 1), [{"n": 123456}])

    def test_a_reply_that_cannot_fit_is_given_up(self):
        for body in (
            "list: {list: integer, min_items: 900000}\nmin_items: 900000",
            "type: string\nmin_length: 2000000000",
        ):
            self.assertIn("found no valid reply", proviso("example", self.contract(body), status=(2,)).stderr)

    def test_bad_numbers(self):
        for text in ("-1", "", "3x", "99999999999999999999"):
            self.assertIn(
                "`--count` takes a whole number", proviso("example", TICKET, f"--count={text}", status=(2,)).stderr
            )


if __name__ == "__main__":
    unittest.main()
