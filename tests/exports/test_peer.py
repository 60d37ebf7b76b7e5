"""The JSON Schema export, judged by Python's `jsonschema`, gives the verdicts of `proviso check --strict`."""

import json
import re
import unittest
from decimal import Decimal
from fractions import Fraction
from random import Random

import jsonschema
from corpus import contracts, examples, export, tool_schemas
from harness import Case, check

STRAYS = [None, True, 0, -1, 1.5, 300, "", " ", "\u200b", "x", "x" * 50, [], [1], ["a", "a"], {}, {"a": 1}]

# JSON Schema cannot say these, and `jsonschema` asserts few formats, and those loosely.
BEYOND_THE_SCHEMA = {"rule", "too_many_bytes", "format", "nul_character", "too_deep", "reply_too_long"}


def damaged(value, random):
    """The value with one part changed."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    if keys and random.random() < 0.85:
        copy, key, way = value.copy(), random.choice(keys), random.random()
        if way < 0.15:
            del copy[key]
        elif way < 0.3:
            copy = copy | {"x-extra": copy[key]} if isinstance(copy, dict) else [*copy, copy[key]]
        else:
            copy[key] = damaged(copy[key], random)
        return copy
    if isinstance(value, str) and random.random() < 0.5:
        return random.choice([value + "x", value[1:], value.upper()])
    if type(value) in (int, float) and abs(value) < 1e15 and random.random() < 0.5:
        return value + random.choice([-1, 1, 0.5])
    return random.choice(STRAYS)


def exactly(text):
    """Read numbers in decimal, as `multipleOf` needs."""
    return json.loads(text, parse_float=lambda digits: int(n) if (n := Decimal(digits)) == n.to_integral() else n)


def is_multiple(validator, step, value, schema):
    if validator.is_type(value, "number") and (Fraction(value) / Fraction(step)).denominator != 1:
        yield jsonschema.ValidationError("not a multiple")


def matches(validator, pattern, value, schema):
    """A word boundary is ASCII's in ECMA-262, and Unicode's in Python."""
    if isinstance(value, str) and not re.search(pattern.replace(r"\b", r"(?a:\b)"), value):
        yield jsonschema.ValidationError("no match")


Validator = jsonschema.validators.extend(
    jsonschema.Draft202012Validator, {"multipleOf": is_multiple, "pattern": matches}
)


FORMATS = jsonschema.FormatChecker(["date", "email", "ipv4", "ipv6", "uuid"])
for unasserted in ("time", "date-time", "duration", "hostname", "uri"):
    FORMATS.checks(unasserted)(lambda value: not isinstance(value, str) or value.strip(" \u200b") != "")


class Peer(Case):
    def test_verdicts_agree(self):
        compared = [0, 0]
        for contract in [*contracts(self.folder), *tool_schemas(self.folder)]:
            with self.subTest(contract.name):
                schema, random = exactly(export(contract, "json-schema")), Random(1)
                Validator.check_schema(schema)
                validator = Validator(schema, format_checker=FORMATS)
                replies = [reply for reply in examples(contract, 10) if len(reply) < 20000]
                replies += [json.dumps(damaged(json.loads(reply), random)) for reply in replies for _ in range(6)]
                for reply, report in zip(replies, check(contract, replies, "--strict"), strict=True):
                    if not {error["code"] for error in report["errors"]} & BEYOND_THE_SCHEMA:
                        is_valid = report["status"] == "ok"
                        objections = [error.message for error in validator.iter_errors(exactly(reply))]
                        self.assertEqual(not objections, is_valid, (objections, report["errors"], reply))
                        compared[is_valid] += 1
        print(f"jsonschema agrees on {compared[True]} valid and {compared[False]} invalid replies")
        self.assertGreater(min(compared), 1000)


if __name__ == "__main__":
    unittest.main()
