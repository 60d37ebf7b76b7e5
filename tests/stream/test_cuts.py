"""Every reply, cut in every way: cuts.c holds the stream to its promises."""

import json
import os
import random
import unittest

from harness import BUILD, DATA, ROOT, Case, check, json_lines, run

# Each longer reply is still streamed a byte at a time.
LONGEST_CUT_EVERYWHERE = os.environ.get("PROVISO_LONGEST_CUT", "200")
RECIPE = ROOT / "tests/stream/recipe.yaml"
GOOD = '{"title": "Tea", "steps": []}'


def verdicts(contract, replies, *mode, longest=100000):
    """Return how many bytes of each reply it took to refuse it, or 0."""
    lines = "".join(json.dumps(reply) + "\n" for reply in replies)
    found = json_lines(run(BUILD / "tests/stream/stream_cuts", contract, longest, *mode, stdin=lines).stdout)
    assert len(found) == len(replies)
    return found


class Cuts(Case):
    def expect(self, contract, marked, *mode):
        """In each reply, § marks the byte after which the verdict must come."""
        found = verdicts(contract, [reply.replace("§", "") for reply in marked], *mode)
        self.assertEqual(
            dict(zip(marked, found, strict=True)),
            {reply: max(reply.encode().find("§".encode()), 0) for reply in marked},
        )

    def contract(self, text):
        return self.write("c.yaml", "contract: c\nversion: 1.0.0\n" + text)

    def test_the_reply_cases(self):
        cases = json_lines((ROOT / "tests/cases/replies.jsonl").read_text())
        for name in {case["contract"] for case in cases}:
            replies = [case["reply"] for case in cases if case["contract"] == name]
            for mode in ([], ["strict"], ["</think>"]):
                verdicts(ROOT / f"tests/cases/{name}.yaml", replies, *mode)

    @unittest.skipUnless(DATA, "needs PROVISO_DATA")
    def test_real_replies(self):
        for path in sorted((DATA / "replies").glob("*.jsonl")):
            replies = [line["reply"] for line in json_lines(path.read_text())]
            verdicts(path.with_suffix(".schema.json"), replies, longest=LONGEST_CUT_EVERYWHERE)

    def test_seeded_messes(self):
        """Mostly replies that are valid only by a repair, since those are where a verdict could be wrong."""
        rng = random.Random(5)
        inside = [
            *'ab é3,:}\n"""\'“”/',
            '", "',
            "\\n",
            "\\t",
            "\\u00e9",
            "\\times",
            "\\(",
            '\\"',
            "C:\\",
            "tip",
            "\\ud83c\\udf75",
        ]
        gaps = ["", "", " ", " ", "\n", "\\n", " // c\n", "/* } */", "\u3000"]
        prose = [
            "",
            "",
            "[1]",
            "[0, 1)",
            '{"x": 1}',
            "{x}",
            "\n```json\n",
            "<think>",
            "</think>",
            '{"x": ',
            "}",
            "]",
            "'",
            "\n",
        ]

        def text():
            quotes = rng.choice(['""'] * 6 + ["''", "“”"])
            return quotes[0] + "".join(rng.choices(inside, k=rng.randint(1, 5))) + quotes[1]

        def members(**values):
            keys = rng.sample(list(values), len(values))
            pairs = [
                rng.choice(['"%s"'] * 4 + ["%s", "'%s'"]) % key + ":" + rng.choice(gaps) + values[key] for key in keys
            ]
            return "{" + "".join(pair + rng.choice(gaps) + rng.choice([","] * 6 + ["，", ""]) for pair in pairs) + "}"

        def reply():
            step = members(text=text(), minutes=rng.choice(["1", "12", '"3"', "1e1", "10.0"]))
            value = members(title=text(), steps=f"[{step}]", tip=text())
            value = rng.choice(["%s"] * 6 + ["[%s]", "{%s}", '{"recipe": %s}']) % value
            return " ".join([*rng.choices(prose, k=2), value, rng.choice(prose)])

        contract = self.write("recipe.yaml", RECIPE.read_text().replace("max_length: 40", "max_length: 7"))
        replies = [reply() for _ in range(int(os.environ.get("PROVISO_MESSES", "3000")))]
        refused = sum(map(bool, verdicts(contract, replies, longest=0)))
        accepted = sum("value" in report for report in check(contract, replies))
        self.assertGreater(min(refused, accepted), len(replies) / 10)

    def test_the_verdict_comes_as_soon_as_it_is_sure(self):
        self.expect(
            RECIPE,
            [
                '{"title": [§"Tea"], "steps": []}',
                '{"title": "' + "é" * 41 + '§ and on and on", "steps": []}',
                '{"title": "Tea", "colour":§ "green", "steps": []}',
                '{"colour": "green", "title": "§Tea", "steps": []}',
                '{"title": "Tea", "steps": [{"text": "a", "minutes": -1,§ "x": 1}]}',
                '{"title": "Tea", "steps": [{}§, {}]}',
                '{"title": "Tea", "steps": [{"text": "Rest"}§, {}]}',
                '{"title": "Tea", "steps": [' + '{"text": "a"}, ' * 3 + '{§"text": "b"}]}',
                '{"title": "Tea", "title": "Coffee", "§steps": []}',
                '{"title": "Tea", "steps": [1 §2]}',
                '{"title": "Tea", "steps": oops,§ "tip": "none"}',
                '<think>{"title": []}</think> On [0, 1) and {"x": 1}:\n```json\n{"title": [§1]}\n```',
            ],
        )

    def test_no_verdict_while_a_value_may_still_come(self):
        self.expect(
            RECIPE,
            [
                '{"colour": "green"} is wrong, so: ' + GOOD,
                '<think>{"title": []}</think>' + GOOD,
                '{"title": "Tea", "tip": "far too long to keep", "steps": []}',
                '{"title": ""Tea"", "steps": []}',
                '{"title": "Tea" "steps": [{"text": "a", "minutes": 0.5e1}]}',
                '{"recipe": ' + GOOD + "}",
                json.dumps(GOOD),
            ],
        )
        self.expect(self.contract("pick: last\nfields: {n: integer}"), ['{"n": []} or {"n": 1}'])
        self.expect(self.contract("pick: first\nfields: {n: integer}"), ['{"n": 1} or {"n": []}', '{"n": [§]}'])
        self.expect(self.contract("list: integer"), ['["a"] is wrong:\n[1]', '[\n"a"§]'])
        self.expect(
            self.contract("tag: t\nunion: {'1': {fields: {}}, '12': {fields: {n: integer}}}"), ['{"t": 12, "n": 1}']
        )

    def test_options_and_limits(self):
        self.expect(RECIPE, ["Sure:§ " + GOOD, GOOD + "\n`§``"], "strict")
        self.expect(self.contract("list: integer"), ['["a"§]'], "strict")
        self.expect(RECIPE, ['{"title": []} END ' + GOOD, 'END {"title": [§]}'], "END")
        self.expect(self.contract("limits: {bytes: 8}\nlist: integer"), ["[1, 2, 3,§ 4]"])


if __name__ == "__main__":
    unittest.main()
