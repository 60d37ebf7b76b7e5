"""Random patterns on random texts, against Python's backtracking matcher."""

import json
import os
import random
import re
import unittest

from harness import Case, check

# Each as ECMAScript and Python spell it.
SETS = [(text, text) for text in ["a", "b", "-", "é", "😀", "[ab]", "[^a]", "[a-é]", r"\d", r"\w", r"\W", r"\s", r"\n"]]
SETS += [(".", r"[^\n\r]"), ("[^]", r"[\s\S]")]
ASSERTIONS = [("^", r"\A"), ("$", r"\Z"), (r"\b", r"\b"), (r"\B", r"(?!\b)")]
QUANTIFIERS = ["*", "+", "?", "{2}", "{0,2}", "{2,}", "*?"]


def wrap(opener, inner, closer):
    return tuple(opener + text + closer for text in inner)


def make_pattern(rng, depth):
    kind = rng.random() if depth else rng.random() * 0.3
    if kind < 0.22:
        return rng.choice(SETS)
    if kind < 0.27:
        return rng.choice(ASSERTIONS)
    if kind < 0.3:
        return wrap(rng.choice(["(?<=", "(?<!"]), rng.choice(SETS), ")")
    if kind < 0.42:
        return wrap(rng.choice(["(?=", "(?!"]), make_pattern(rng, depth - 1), ")")
    if kind < 0.58:
        return wrap("(?:", make_pattern(rng, depth - 1), ")" + rng.choice(QUANTIFIERS))
    parts = [make_pattern(rng, depth - 1) for _ in range(rng.randint(2, 3))]
    return wrap("(", [("|" if kind < 0.72 else "").join(texts) for texts in zip(*parts, strict=True)], ")")


class RandomPatterns(Case):
    def test_verdicts_match_the_oracle(self):
        rng = random.Random(int(os.environ.get("SEED", 1)))
        patterns = [make_pattern(rng, 4) for _ in range(300)]
        patterns[::2] = [(f"^{ours}$", rf"\A{theirs}\Z") for ours, theirs in patterns[::2]]
        # The second choice keeps a pattern that matches nothing from being a compile error.
        fields = {
            f"p{i}": {"type": "string", "pattern": ours + "|^§$", "allow_blank": True, "optional": True}
            for i, (ours, _) in enumerate(patterns)
        }
        contract = self.write("patterns.json", json.dumps({"contract": "p", "version": "1.0.0", "fields": fields}))
        cases = [(i, "".join(rng.choices("aaabb-1 \né😀", k=rng.randint(0, 5)))) for i in range(300) for _ in range(40)]
        replies = [json.dumps({f"p{i}": text}, ensure_ascii=rng.random() < 0.5) for i, text in cases]
        accepted = 0
        for (i, text), report in zip(cases, check(contract, replies, "--strict"), strict=True):
            expected = re.search(patterns[i][1], text, re.ASCII) is not None
            self.assertEqual(report["status"] == "ok", expected, (patterns[i][0], text))
            accepted += expected
        self.assertTrue(0.2 < accepted / len(cases) < 0.8)


if __name__ == "__main__":
    unittest.main()
