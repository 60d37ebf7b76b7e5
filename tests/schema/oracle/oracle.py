"""Holds Proviso's strict verdicts on a schema against those of Python's jsonschema."""

import functools
import json
import operator
import os
import random
import re
import tempfile
from collections import Counter
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import jsonschema
import referencing
import regress
from harness import check, json_lines, proviso
from random_values import mutated, near_value, places_in

FORMATS = ["date", "time", "date-time", "duration", "email", "hostname", "ipv4", "ipv6", "uri", "uri-reference", "uuid"]
SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)


@functools.cache
def ecmascript(pattern):
    try:
        return regress.Regex(pattern, "u")
    except regress.RegressError:
        return regress.Regex(pattern.replace("(?P<", "(?<"))


def multiple_of(validator, step, value, _):
    if validator.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
        yield jsonschema.ValidationError("not a multiple")


def bound(is_within, strictly, flag=None):
    """Take draft 4's boolean `exclusiveMinimum` in any draft, as Proviso does. jsonschema would read it as 1."""

    def keyword(validator, limit, value, schema):
        is_exclusive = strictly or schema.get(flag) is True
        applies = validator.is_type(value, "number") and not isinstance(limit, bool)
        if applies and (not is_within(value, limit) or (is_exclusive and value == limit)):
            yield jsonschema.ValidationError("out of bounds")

    return keyword


def items_of_any_draft(validator, items, value, schema):
    if isinstance(items, list):
        yield from jsonschema._legacy_keywords.items_draft6_draft7_draft201909(validator, items, value, schema)
        yield from jsonschema._legacy_keywords.additionalItems(
            validator, schema.get("additionalItems", True), value, schema
        )
    else:
        yield from jsonschema._keywords.items(validator, items, value, schema)


NUMBER_KEYWORDS = {
    "multipleOf": multiple_of,
    "minimum": bound(operator.ge, False, "exclusiveMinimum"),
    "maximum": bound(operator.le, False, "exclusiveMaximum"),
    "exclusiveMinimum": bound(operator.ge, True),
    "exclusiveMaximum": bound(operator.le, True),
}

# jsonschema departs from the standard in two ways: its patterns are Python's, and its `multipleOf` is binary.
for module in [jsonschema._keywords, jsonschema._legacy_keywords, jsonschema._utils]:
    module.re = SimpleNamespace(search=lambda pattern, text: ecmascript(pattern).find(text))
for draft in ["4", "6", "7", "201909", "202012"]:
    getattr(jsonschema, f"Draft{draft}Validator").VALIDATORS.update(NUMBER_KEYWORDS)
jsonschema.Draft4Validator.TYPE_CHECKER = jsonschema.Draft6Validator.TYPE_CHECKER  # 2.0 is an integer in any draft
UNNAMED_DRAFT = jsonschema.validators.extend(
    jsonschema.Draft202012Validator,
    {"items": items_of_any_draft, "dependencies": jsonschema.Draft7Validator.VALIDATORS["dependencies"]},
)


def verdicts(contract, values):
    return [report["status"] == "ok" for report in check(contract, [json.dumps(value) for value in values], "--strict")]


def format_checker(values):
    """Formats are tested with JSON-Schema-Test-Suite, so here both sides use Proviso's."""
    places = list(places_in(list(values)))
    texts = sorted({text for holder, key in places for text in (key, holder[key]) if isinstance(text, str)})

    @functools.cache
    def valid_texts(name):
        path = FOLDER / "format.json"
        path.write_text(json.dumps({"type": "string", "format": name}))
        return {text for text, verdict in zip(texts, verdicts(path, texts), strict=True) if verdict}

    checker = jsonschema.FormatChecker(formats=[])
    for name in FORMATS:
        checker.checks(name)(lambda value, name=name: not isinstance(value, str) or value in valid_texts(name))
    return checker


def is_within_limits(value):
    leaves = [holder[key] for holder, key in places_in([value])]
    return "\\u0000" not in json.dumps(value) and all(
        type(leaf) not in (int, float) or abs(leaf) < 2**53 for leaf in leaves
    )


def make_values(rng, schema, contract, count):
    examples = json_lines(proviso("example", contract, "--count", str(count // 5), status=(0, 1, 2)).stdout)
    values = [example for example in examples if len(json.dumps(example)) < 5000]
    values += [near_value(rng, schema, schema) for _ in range(count // 2)]
    values += [mutated(rng, rng.choice(values)) for _ in range(count - len(values))]
    return [value for value in values if is_within_limits(value)]


class Tally:
    def __init__(self, title):
        self.title, self.counts, self.reasons = title, Counter(), Counter()

    def compare(self, name, schema, count=100, path=None, registry=None):
        """Import the schema, and judge `count` values with the contract. Tightened, it may only refuse more."""
        if not path:
            path = FOLDER / "schema.json"
            path.write_text(json.dumps(schema))
        self.counts["schemas"] += 1
        imported = proviso("import", path, status=(0, 2))
        if imported.returncode:
            reason = re.search(r"error\[.*|$", imported.stderr)[0]
            self.reasons[re.sub(r"leads to `.*?`", "leads to ...", reason.split(", at #")[0])[:110]] += 1
            self.counts["incomplete"] += "never fetched" in reason or "no such file" in reason
            if os.environ.get("VERBOSE"):
                print(f"{name}: {reason}")
            return
        self.counts["loaded"] += 1
        contract = FOLDER / "contract.yaml"
        contract.write_text(imported.stdout)
        values = make_values(random.Random(name), schema, contract, count)
        oracle = validator_of(schema)(
            schema, format_checker=format_checker(values), registry=registry or referencing.Registry()
        )
        try:
            expected = [oracle.is_valid(value) for value in values]
        except Exception as error:
            print(f"{name}: jsonschema cannot judge it: {str(error)[:100]!r}")
            self.counts["unjudged"] += 1
            return
        tight = FOLDER / "tight.yaml"
        tight.write_text(proviso("import", "--tighten", path).stdout)
        results = zip(values, expected, verdicts(contract, values), verdicts(tight, values), strict=True)
        wrong = [
            (value, is_valid) for value, is_valid, got, got_tight in results if got != is_valid or got_tight > is_valid
        ]
        self.counts.update(values=len(values), valid=sum(expected), wrong=len(wrong), passed=not wrong)
        if wrong:
            value, is_valid = min(wrong, key=lambda pair: len(json.dumps(pair[0])))
            print(f"WRONG on {name}: {json.dumps(value)[:1000]} is {'valid' if is_valid else 'invalid'}")
            print(f"  {json.dumps(schema)[:1000]}")

    def report(self, least):
        """Print the figures, and say whether no verdict was wrong and a share of `least` passed."""
        counts = self.counts
        complete = counts["schemas"] - counts["incomplete"]
        share = counts["passed"] / complete
        print(
            f"{self.title}: {counts['schemas']} schemas, {complete} with every file that they refer to; "
            f"{counts['loaded']} load, {counts['passed']} ({share:.1%}) pass; "
            f"{counts['values']} values, {counts['valid']} valid, {counts['wrong']} wrong verdicts"
        )
        for reason, count in self.reasons.most_common():
            print(f"  {count:4} {reason}")
        return not counts["wrong"] and share >= least


def validator_of(schema):
    """jsonschema knows a draft only by its exact URI."""
    uri = schema.get("$schema", "") if isinstance(schema, dict) else ""
    names = {"draft-04": "4", "draft-06": "6", "draft-07": "7", "2019-09": "201909", "2020-12": "202012"}
    return next(
        (getattr(jsonschema, f"Draft{name}Validator") for part, name in names.items() if part in uri), UNNAMED_DRAFT
    )
