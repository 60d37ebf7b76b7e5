"""`proviso export --as gbnf`, without llama.cpp."""

import json
import re
import unittest
from decimal import Decimal
from random import Random

from corpus import CONTRACTS, SHAPE_CODES, contracts, examples, export, faults
from gbnf import Grammar
from harness import ROOT, Case


class Grammars(Case):
    def grammar(self, body):
        return Grammar(export(self.write("sample.yaml", f"contract: sample\nversion: 1.0.0\n{body}\n"), "gbnf"))

    def test_what_it_allows_has_the_shape(self):
        for contract in contracts(self.folder):
            with self.subTest(contract.name):
                grammar, random = Grammar(export(contract, "gbnf")), Random(1)
                replies = [grammar.draw(random) for _ in range(12)]
                for reply in replies:
                    json.loads(reply)
                if not re.search("(It|which) must", export(contract, "prompt")):  # conditions are left to the decoder
                    self.assertEqual(
                        [fault for fault in faults(contract, replies, "--strict") if fault[1] & SHAPE_CODES], []
                    )

    def test_lengths_bounds_patterns_and_formats_hold(self):
        for contract in [
            *ROOT.glob("tests/bench/*.yaml"),
            *(CONTRACTS / f"{name}.yaml" for name in ("agent", "tree", "awkward")),
        ]:
            with self.subTest(contract.name):
                grammar, random = Grammar(export(contract, "gbnf")), Random(2)
                self.assertEqual(faults(contract, [grammar.draw(random) for _ in range(12)], "--strict"), [])

    def test_each_scalar(self):
        left_to_the_decoder = ("odd_step", "tiny", "single", "weekdays", "email")
        for line in (CONTRACTS / "scalars.yaml").read_text(encoding="utf-8").split("\n")[3:-1]:
            with self.subTest(line):
                grammar, random = self.grammar(f"fields:\n{line}"), Random(3)
                contract = self.folder / "sample.yaml"
                if not line.strip().startswith(left_to_the_decoder):
                    self.assertEqual(faults(contract, [grammar.draw(random) for _ in range(20)], "--strict"), [])
                self.assertTrue(grammar.accepts(examples(contract, 1)[0]))

    def test_ordinary_examples_are_allowed(self):
        for contract in [
            *ROOT.glob("tests/bench/*.yaml"),
            *(CONTRACTS / f"{name}.yaml" for name in ("tree", "awkward")),
        ]:
            grammar = Grammar(export(contract, "gbnf"))
            for reply in examples(contract, 2):
                self.assertTrue(grammar.accepts(reply) or "\\u009b" in reply, reply)
                self.assertFalse(grammar.accepts(reply[:-1]))
        ticket = Grammar(export(ROOT / "tests/bench/ticket.yaml", "gbnf"))
        value = {"category": "bug", "priority": "low", "summary": '  é "\\\n', "confidence": 1.0}
        self.assertTrue(ticket.accepts(json.dumps(value, indent=2)))
        self.assertFalse(ticket.accepts(json.dumps({**value, "summary": "  "})))

    def test_bounds_are_exact(self):
        random = Random(4)
        for _ in range(60):
            kind, places = random.choice([("integer", 0), ("number", 0), ("number", 1), ("number", 3)])
            size = random.choice([3, 30, 3000])
            low, high = sorted(Decimal(n).scaleb(-places) for n in random.sample(range(-size, size, 2), 2))
            low_key, high_key = random.choice(["min", "exclusive_min"]), random.choice(["max", "exclusive_max"])
            grammar = self.grammar(f"type: {kind}\n{low_key}: {low}\n{high_key}: {high}")
            steps = ["0", "1", "10", "99"] + ([] if kind == "integer" else ["0.5", "0.001", "0.0001"])
            for value in {near + sign * Decimal(step) for near in (low, high, 0) for step in steps for sign in (1, -1)}:
                fits = low < value < high or (value, low_key) == (low, "min") or (value, high_key) == (high, "max")
                self.assertEqual(grammar.accepts(f"{value:f}"), fits, (kind, low_key, low, high_key, high, value))

    def test_large_counts_are_exact(self):
        grammar = self.grammar("type: string\nallow_blank: true\nmin_length: 2001\nmax_length: 4500")
        for length in (2000, 2001, 3000, 3001, 4001, 4500, 4501):
            self.assertEqual(grammar.accepts(json.dumps("x" * length)), 2001 <= length <= 4500, length)

    def test_any_optional_fields_may_come(self):
        grammar = self.grammar("fields: {" + ", ".join(f"{key}: {{const: 1, optional: true}}" for key in "abcd") + "}")
        for chosen in range(16):
            self.assertTrue(grammar.accepts(json.dumps({key: 1 for i, key in enumerate("abcd") if chosen >> i & 1})))
        for text in ('{,"b":1}', '{"a":1,}', '{"a":1,"a":1}', '{"a":1"b":1}'):
            self.assertFalse(grammar.accepts(text))


if __name__ == "__main__":
    unittest.main()
