"""JSON-Schema-Test-Suite: each schema is refused by name, or gets every verdict right as it is and once imported."""

import json
import re
import unittest
from collections import Counter
from decimal import Decimal

from harness import DATA, Case, check, proviso

SUITE = DATA / "JSON-Schema-Test-Suite" / "draft2020-12"
FORMATS = ["date", "time", "date-time", "duration", "email", "hostname", "ipv4", "ipv6", "uri", "uri-reference", "uuid"]
NAMED = re.compile(r"error\[E\d+\]: .*`[$a-zA-Z]+`.*, at #")


def as_json(value):
    """Like json.dumps, but numbers keep their digits."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}:{as_json(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(as_json, value)) + "]"
    return str(value) if isinstance(value, Decimal) else json.dumps(value)


def stated_limit(path, group, test):
    """Name the documented limit that makes Proviso refuse a value that the suite accepts, or the reverse."""
    data = test["data"]
    if not test["valid"]:
        return "Punycode" if path.stem == "hostname" and "xn--" in data.lower() else None
    if "\\u0000" in as_json(data):
        return "U+0000"
    if isinstance(data, int | Decimal) and abs(data) >= 2**63:
        return "64 bits"
    return "asserted formats" if path == SUITE / "format.json" and group["schema"]["format"] in FORMATS else None


class Suite(Case):
    def judge(self, path, group, tally):
        schema = self.write("schema.json", as_json(group["schema"]))
        imported = proviso("import", schema, status=(0, 2))
        if imported.returncode:
            self.assertRegex(imported.stderr, NAMED)
            tally["refused"] += len(group["tests"])
            return
        replies = [as_json(test["data"]) for test in group["tests"]]
        verdicts = [report["status"] == "ok" for report in check(schema, replies, "--strict")]
        contract = self.write("contract.yaml", imported.stdout)
        self.assertEqual(verdicts, [report["status"] == "ok" for report in check(contract, replies, "--strict")])
        for test, verdict in zip(group["tests"], verdicts, strict=True):
            outcome = "right" if verdict == test["valid"] else stated_limit(path, group, test)
            self.assertIsNotNone(outcome, f"{test['description']}\n{imported.stdout}")
            tally[outcome] += 1

    def run_files(self, title, paths):
        tally = Counter()
        for path in paths:
            for group in json.loads(path.read_text(), parse_float=Decimal):
                with self.subTest(file=path.name, schema=group["description"]):
                    self.judge(path, group, tally)
        print(f"{title}: {tally.total()} tests, {dict(tally)}")
        return tally

    def test_required(self):
        tally = self.run_files("required", sorted(SUITE.glob("*.json")))
        self.assertGreaterEqual(tally["right"] / tally.total(), 0.85)

    def test_formats(self):
        tally = self.run_files("formats", [SUITE / "optional" / "format" / f"{name}.json" for name in FORMATS])
        self.assertEqual(tally["refused"], 0)

    def test_patterns(self):
        tally = self.run_files(
            "patterns", [SUITE / "optional" / f"{name}-regex.json" for name in ["ecmascript", "non-bmp"]]
        )
        self.assertEqual(tally["right"], tally.total())

    def test_other_optional_behaviour(self):
        names = ["anchor", "bignum", "float-overflow", "id", "no-schema", "refOfUnknownKeyword", "unknownKeyword"]
        tally = self.run_files("other optional", [SUITE / "optional" / f"{name}.json" for name in names])
        self.assertEqual(tally["refused"], 0)


if __name__ == "__main__":
    unittest.main()
