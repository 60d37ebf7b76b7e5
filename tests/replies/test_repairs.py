"""Random values with random repairable faults come back as they were, or are refused. SEED and COUNT vary them."""

import json
import os
import unittest
from random import Random

from harness import ROOT, Case, check
from spelling import CarelessSpeller, Raw, Speller, examples, in_prose, shuffled

SEED, COUNT = int(os.environ.get("SEED", 1)), int(os.environ.get("COUNT", 150))
CONTRACTS = [
    ROOT / "tests" / name for name in ("cases/note.yaml", "cases/call.yaml", "cases/ids.yaml", "cases/ticket.yaml")
]
PHRASES = [
    *(
        "plain",
        "it's",
        'the "best" one',
        '"',
        "'",
        "“so”",
        "中文，好：",
        "\n",
        "\n\t",
        "}",
        '", "n": 1',
        "{",
        "],",
        "```",
    ),
    *(
        "// no",
        "/* no */",
        "# no",
        r"\(x\)",
        r"\sqrt{2}",
        r"\frac{1}{2}",
        r"2 \times 3",
        r"\to",
        r"C:\Users\new",
        "</think>",
    ),
]


def with_hard_text(value, rng, key=None):
    if isinstance(value, dict):
        return {name: with_hard_text(item, rng, name) for name, item in value.items()}
    if key in ("text", "extra", "summary") and not isinstance(value, Raw):
        return "a " + " ".join(rng.choices(PHRASES, k=rng.randint(1, 4))) + " z"
    return value


class Repairs(Case):
    def test_a_repaired_value_is_the_original(self):
        rng, accepted, total, repairs = Random(SEED), 0, 0, set()
        for contract in CONTRACTS:
            values = [with_hard_text(value, rng) for value in examples(contract, COUNT, SEED) for _ in range(4)]
            replies = [CarelessSpeller(rng).value(shuffled(value, rng)) for value in values]
            replies = [rng.choice([reply, in_prose(reply, rng)]) for reply in replies]
            for value, reply, report in zip(values, replies, check(contract, replies), strict=True):
                total += 1
                if "value" in report:
                    original = json.loads(Speller(rng).value(value))
                    self.assertEqual(as_floats(report["value"]), as_floats(original), reply)
                    accepted += 1
                    repairs.update(report["repairs"])
        self.assertGreater(accepted / total, 0.85)
        self.assertGreaterEqual(len(repairs), len(CarelessSpeller.FAULTS))

    def test_no_proper_prefix_is_accepted(self):
        rng = Random(SEED)
        for contract in CONTRACTS:
            values = [with_hard_text(value, rng) for value in examples(contract, COUNT // 3, SEED)]
            texts = [rng.choice([Speller, CarelessSpeller])(rng).value(value) for value in values]
            prefixes = [text[:cut] for text in texts if len(text) < 500 for cut in range(len(text))]
            for prefix, report in zip(prefixes, check(contract, prefixes), strict=True):
                self.assertNotIn("value", report, prefix)


def as_floats(value):
    """A whole double may be written with fewer digits than it came with, and an exponent."""
    if isinstance(value, dict):
        return {key: float(item) if key == "x" else as_floats(item) for key, item in value.items()}
    return value


if __name__ == "__main__":
    unittest.main()
