"""The fast path, the engine and the command line give the same result on valid and damaged replies.

SEED and COUNT change the sample. support/generated.py says how to choose the compiler and an emulator.
"""

import json
import os
import tempfile
import unittest
from pathlib import Path
from random import Random

from generated import Decoders, encoded
from harness import ROOT, json_lines, proviso
from spelling import CarelessSpeller, Raw, Speller, examples, in_prose, shuffled

SEED, COUNT = int(os.environ.get("SEED", 1)), int(os.environ.get("COUNT", 60))
CASES = ROOT / "tests/cases"
BENCH = [ROOT / f"tests/bench/{name}.yaml" for name in ("tool_call", "analysis", "code_edit")]
CONTRACTS = [*sorted(Path(__file__).parent.glob("contracts/*.yaml")), *sorted(CASES.glob("*.yaml")), *BENCH]

ESCAPES = [
    *(r"\n", r"\t", r"\r", r"\b", r"\f", r"\"", r"\\", r"\/", r"\\\\", r"\\\"", r"\n\t\treturn", r"\u00e9", r"\u4E2d"),
    *(r"\u4e2d\u6587", r"\ud83d\ude00", r"\u0041", r"\u2003", r"\timesheet", r"\\times", r"\nabl", r"\text"),
]
PLAIN = ["a", "word", " ", "some more words", "x" * 31, "é", "中文", "😀", "\u3000", "\u2014", "{", "]", ":", ",", "'"]
FAULTY = [
    *(r"\times", r"\frac", r"\neq", r"\rho", r"\text{", r"\(", r"\u0000", r"\ud800", r"\u12", r"\u4g2d", r"\'", "\\"),
    *("\n", "\x01", '"', "\udcff", "\udce4\udcb8", "\udced\udca0\udc80", "\udcc0\udc80"),
]
NUMBERS = """0 -0 -0.0 00 01 1. .5 - 1e 1e+ 1.2.3 1/2 1..2 1-2 0.1 0.10 1.0 3.0 1e2 1E-2 127 128 -128 -129 255 65535
    65536 9999999 12345678 123456789 0.00000000000000000000001 9007199254740993 9223372036854775807 9223372036854775808
    1e308 1e309 -9223372036854775808 18446744073709551615 18446744073709551616 4.9e-324 2e-324 3.4028236e38 1e-46 0e999
    16777217""".split()
OTHERS = [
    "null",
    "true",
    "false",
    "nul",
    "truer",
    '""',
    '" "',
    '"1"',
    '"true"',
    '"RED"',
    "[]",
    "{}",
    "[[1]]",
    '{"a":{}}',
]


def odd_string(rng):
    pools = rng.choice([[PLAIN], [PLAIN, ESCAPES], [ESCAPES], [PLAIN, PLAIN, ESCAPES]])
    parts = [rng.choice(rng.choice(pools)) for _ in range(rng.choice([1, 2, 4, 10, 30]))]
    if rng.random() < 0.25:
        parts.insert(rng.randint(0, len(parts)), rng.choice(FAULTY))
    return '"' + (r"D:\temp" if rng.random() < 0.03 else "") + "".join(parts) + '"'


def odd_number(rng):
    def digits():
        return "".join(rng.choices("00123456789", k=rng.choice([1, 1, 2, 3, 4, 7, 8, 9, 16, 17, 19, 20, 30])))

    if rng.random() < 0.3:
        return rng.choice(NUMBERS)
    whole = rng.choice(["0", str(int(digits()))])
    return (
        rng.choice(["", "", "-"])
        + whole
        + rng.choice(["", "." + digits()])
        + rng.choice(["", "", f"e{rng.randint(-340, 340)}"])
    )


def with_odd_parts(value, rng, share):
    if isinstance(value, dict):
        fields = {key: with_odd_parts(item, rng, share) for key, item in value.items() if rng.random() > share / 4}
        return (
            {
                **(fields if rng.random() < 0.8 else {}),
                "other": Raw(rng.choice([*OTHERS, odd_string(rng), '{"tags": ["a"]}'])),
            }
            if rng.random() < share / 2
            else fields
        )
    if isinstance(value, list):
        return [with_odd_parts(item, rng, share) for item in value * (2 if rng.random() < share else 1)]
    if rng.random() > share:
        return value
    if rng.random() < 0.2 or not isinstance(value, str):
        return Raw(rng.choice(OTHERS))
    return Raw(odd_number(rng) if isinstance(value, Raw) else odd_string(rng))


def with_slip(text, rng):
    at = rng.randrange(len(text))
    slips = ["", "", *'{}[],:"\\ \n0.e-/', text[at : at + rng.randint(1, 30)] * 2]
    return text[:at] + rng.choice(slips) + text[at + rng.randint(0, 1) :] if rng.random() < 0.9 else text[:at]


def damaged(value, rng):
    if rng.random() < 0.7:
        value = with_odd_parts(value, rng, rng.choice([0.05, 0.2, 0.6]))
    speller = CarelessSpeller(rng) if rng.random() < 0.15 else Speller(rng)
    text = speller.value(shuffled(value, rng) if rng.random() < 0.4 else value)
    text = with_slip(text, rng) if rng.random() < 0.25 else text
    return in_prose(text, rng) + rng.choice(["", "", "\n" + text]) if rng.random() < 0.3 else text


def command_line(contract, replies, strict):
    lines = b"".join(encoded(json.dumps(reply, ensure_ascii=False)) + b"\n" for reply in replies)
    flags = ["--strict"] if strict else []
    return json_lines(proviso("check", contract, "--jsonl", "--json", *flags, "-", stdin=lines, status=(0, 1)).stdout)


def essence(report):
    errors = [(error["path"], error["code"], error["offset"]) for error in report["errors"][:64]]
    return report["status"], report.get("value"), report["repairs"], errors


class Agreement(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.decoders = Decoders(Path(scratch.name), CONTRACTS)

    def check(self, contract, replies, strict=False):
        reports = self.decoders.check(contract, replies, strict)
        for reply, generated, shown in zip(replies, reports, command_line(contract, replies, strict), strict=True):
            self.assertEqual(essence(generated), essence(shown), f"{contract.name}: {reply!r}")
        return reports

    def test_cases(self):
        cases = json_lines((CASES / "replies.jsonl").read_text(encoding="utf-8"))
        for name in sorted({case["contract"] for case in cases}):
            self.check(CASES / f"{name}.yaml", [case["reply"] for case in cases if case["contract"] == name])

    def test_valid_replies_in_any_layout_and_order_take_the_fast_path(self):
        rng = Random(SEED)
        for contract in CONTRACTS:
            values = [value for value in examples(contract, COUNT, SEED) if isinstance(value, dict | list)]
            replies = [Speller(rng).value(rng.choice([value, shuffled(value, rng)])) for value in values]
            reports = self.check(contract, replies)
            has_fast_path = any(report["fast"] for report in reports) or "-Os" not in os.environ.get("CFLAGS", "")
            # Another spelling of a `json` value may pass its `max_bytes`.
            accepted = {reply: report for reply, report in zip(replies, reports, strict=True) if "value" in report}
            self.assertGreaterEqual(len(accepted), len(set(replies)) * 0.9)
            for reply, report in accepted.items():
                self.assertEqual(report["fast"], has_fast_path, f"{contract.name}: {reply!r}")

    def test_the_contracts_name_is_a_wrapper_even_where_unknown_keys_are_ignored(self):
        (report,) = self.check(Path(__file__).parent / "contracts/open.yaml", ['{"Other": {"tags": ["a"]}}'])
        self.assertEqual((report["value"], report["repairs"]), ({"tags": ["a"]}, ["unwrapped_name"]))

    def test_damaged_replies(self):
        rng, statuses = Random(SEED), set()
        for contract in CONTRACTS:
            replies = [damaged(value, rng) for value in examples(contract, COUNT, SEED) for _ in range(5)]
            statuses |= {report["status"] for report in self.check(contract, replies)}
            self.check(contract, replies[::3], strict=True)
        self.assertLessEqual({"ok", "schema", "syntax", "truncated", "ambiguous"}, statuses)


if __name__ == "__main__":
    unittest.main()
