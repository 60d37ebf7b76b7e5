"""JSON Schema in: the types that it gives, its verdicts, and what is refused."""

import json
import unittest

from harness import ROOT, Case, check, proviso

DRAFT_4 = {"$schema": "http://json-schema.org/draft-04/schema#"}
DRAFT_7 = {"$schema": "http://json-schema.org/draft-07/schema#"}
TEXT, INTEGER, NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}
ENDLESS = {name: {"type": "t", "default": {}} for name in "xy"}


def struct(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


def tagged(name, **properties):
    return struct(["kind", *properties], kind={"const": name}, **properties)


# A schema, and words that its contract must hold.
TYPES = [
    ({"type": ["integer", "null"]}, "type: integer nullable: true"),
    ({"anyOf": [{"type": "boolean"}, NULL]}, "type: boolean nullable: true"),
    ({"type": ["integer", "boolean"]}, "union: {integer: integer, boolean: boolean}"),
    (struct(["a"], a=TEXT | {"pattern": "a"}), "a: {type: string, pattern: a}"),
    ({"type": "object"}, "map: json"),
    ({"type": "object", "additionalProperties": INTEGER}, "map: integer"),
    ({"type": "object", "patternProperties": {"^a": INTEGER}, "additionalProperties": False}, "pattern: ^a"),
    (
        {"type": "array", "prefixItems": [INTEGER, NULL], "minItems": 2, "items": False},
        "tuple: [integer, {const: null}]",
    ),
    ({"oneOf": [{"const": "a", "title": "First"}, {"const": "b"}]}, "enum: {a: First, b: null}"),
    ({"type": "string", "enum": ["a", "no", "12", "long", 1], "maxLength": 2}, "enum: [a, no, '12']"),
    ({"allOf": [{"type": "number", "minimum": 1}, INTEGER | {"minimum": 2}]}, "type: integer min: 2"),
    ({"allOf": [struct(["a"], a=INTEGER), struct(["b"], b=INTEGER)]}, "fields: a: integer b: integer unknown: ignore"),
    ({"oneOf": [tagged("a", x=INTEGER), tagged("b")]}, "tag: kind union: a: {fields: {x: integer}"),
    ({"anyOf": [struct(["a"], a=INTEGER), struct(["a", "b"], a=INTEGER, b=INTEGER)]}, "union: b: fields:"),
    ({"properties": {"a": INTEGER}}, "union: object: fields:"),
    (INTEGER | {"minimum": 0, "maximum": 2**64 - 1}, "c_type: uint64_t"),
    (struct(a=INTEGER) | {"if": {"required": ["a"]}, "then": struct(b=INTEGER)}, "b: {type: json, optional: true}"),
    (struct(next={"$ref": "#"}), "next: {type: schema, optional: true}"),
    (struct(next={"$ref": "#", "default": {}}), "next: {type: schema, optional: true}"),
    (struct(["a"], a=INTEGER | {"default": 1}), "a: integer"),
    (struct(a=INTEGER | {"default": 1}), "a: {type: integer, default: 1}"),
]

# A schema, values that it accepts, and values that it refuses.
VERDICTS = [
    (struct(["a"], a=TEXT), [{"a": "", "b": 1}], [{}, {"a": None}, []]),
    (DRAFT_4 | INTEGER | {"minimum": 1, "exclusiveMinimum": True}, [2], [1]),
    (DRAFT_4 | {"const": 1}, [2], []),
    (DRAFT_4 | {"definitions": {"a": INTEGER | {"id": "#a"}}, "items": {"$ref": "#a"}}, [[1]], [["a"]]),
    (DRAFT_7 | {"items": [INTEGER], "additionalItems": TEXT}, [[], [1, "a"], 5], [["a"], [1, 1]]),
    (DRAFT_7 | {"dependencies": {"a": ["b"], "c": {"maxProperties": 1}}}, [{"c": 1}], [{"a": 1}, {"b": 1, "c": 1}]),
    (DRAFT_7 | {"definitions": {"a": INTEGER}, "$ref": "#/definitions/a", "minimum": 5}, [1], ["a"]),
    ({"$defs": {"a": INTEGER}, "$ref": "#/$defs/a", "minimum": 5}, [5], [1]),
    ({"oneOf": [INTEGER, {"minimum": 2}]}, [1, 2.5, "a", None], [2, 1.5]),
    (struct(a=TEXT | {"minLength": 2, "maxLength": 1}), [{}], [{"a": "a"}]),
    ({"allOf": [{"patternProperties": {"^a": True}}, {"additionalProperties": INTEGER}]}, [{"a": 1}], [{"a": ""}]),
    ({"oneOf": [struct(kind={"const": "a"}), struct(["x"], kind={"const": "b"})]}, [{}, {"kind": "a"}], [{"x": 1}]),
    (TEXT | {"pattern": "^[^\0-a]$"}, ["b"], ["a"]),
    (TEXT | {"pattern": "^(a|\u3000 )$"}, ["a", "\u3000 "], [""]),
    (False, [], [None, 1, {}]),
]

# A schema, and what its error says.
REFUSALS = [
    (struct(a={"$ref": "https://example.com/a.json"}), "which is never fetched, at #/properties/a/$ref"),
    (struct(a={"$ref": "other.json"}), "there is no such file, at #/properties/a/$ref"),
    ({"$ref": "#/$defs/a"}, "where there is nothing, at #/$ref"),
    ({"anyOf": [INTEGER, {"$ref": "#"}]}, "`$ref` leads back here without entering the value"),
    (
        struct(**{"a/b": {"pattern": r"(a)\1"}}),
        "back-reference cannot be matched in linear time, at #/properties/a~1b/pattern",
    ),
    (struct(a={"required": True}), "`required` must be a list, got `true`, at #/properties/a/required"),
    ({"type": "strnig"}, "did you mean `string`?"),
    ({"minLength": -1}, "`minLength` must be a whole number that is not negative, at #/minLength"),
    ({"items": 1}, "a schema must be an object, `true` or `false`, got `1`, at #/items"),
    ({"contains": TEXT, "unevaluatedItems": False}, "`unevaluatedItems` beside `contains` is not supported"),
    ({"$schema": "http://json-schema.org/draft-03/schema#"}, "none of drafts 4 to 2020-12, at #/$schema"),
    ({"name": "search", "inputSchema": TEXT}, "save the value of `inputSchema` in a file of its own"),
    ({"contract": "a", "version": "1.0.0", "type": "t", "types": {"t": {"fields": ENDLESS}}}, "default is not valid"),
    ({"fields": {"a": "string"}}, "the contract has no `contract`"),
]

WARNINGS = [
    (struct(["a"], a=INTEGER | {"minimum": 1.2, "maximum": 1.8}), "no value can satisfy this schema"),
    (struct(a=TEXT | {"default": None}), "the default of `a` is not valid"),
    (TEXT | {"format": "colour"}, "the format `colour` is not checked, at #/format"),
    (TEXT | {"maxlength": 2}, "did you mean `maxLength`?"),
    (TEXT | {"nullable": True}, 'add "null" to `type`'),
    (DRAFT_7 | {"prefixItems": [TEXT]}, "`prefixItems` is not in this schema's draft"),
    (DRAFT_7 | {"definitions": {"a": TEXT}, "$ref": "#/definitions/a", "maxLength": 1}, "gives `maxLength` no meaning"),
]


def verdicts(contract, values):
    return [report["status"] == "ok" for report in check(contract, map_json(values), "--strict")]


def map_json(values):
    return [json.dumps(value) for value in values]


class Import(Case):
    def save(self, schema, name="schema.json"):
        return self.write(name, json.dumps(schema))

    def imported(self, schema, *flags):
        return self.write("contract.yaml", proviso("import", self.save(schema), *flags).stdout)

    def test_the_example_is_as_documented(self):
        folder = ROOT / "examples" / "import"
        printed = proviso("import", "--tighten", folder / "order.schema.json")
        self.assertEqual((printed.stdout, printed.stderr), ((folder / "order.yaml").read_text(), ""))
        self.assertIn(printed.stdout, (ROOT / "docs" / "json-schema.md").read_text())

    def test_types_are_natural(self):
        for schema, words in TYPES:
            with self.subTest(schema=schema):
                self.assertIn(words, " ".join(self.imported(schema).read_text().split()))

    def test_verdicts(self):
        for schema, valid, invalid in VERDICTS:
            with self.subTest(schema=schema):
                for contract in [self.save(schema), self.imported(schema)]:
                    self.assertEqual(verdicts(contract, valid + invalid), [True] * len(valid) + [False] * len(invalid))

    def test_refusals_name_the_cause(self):
        for schema, message in REFUSALS:
            with self.subTest(schema=schema):
                self.assertIn(message, proviso("compile", self.save(schema), "-o", self.folder, status=(2,)).stderr)

    def test_nothing_is_skipped_in_silence(self):
        for schema, message in WARNINGS:
            with self.subTest(schema=schema):
                self.assertIn(message, proviso("import", self.save(schema)).stderr)

    def test_tighten_refuses_blank_text_and_unknown_keys_but_loosens_nothing(self):
        schema = struct(a=TEXT, b={"not": struct(["c"], c=TEXT)})
        values = [{"a": "x", "b": {}}, {"a": " "}, {"z": 1}, {"b": {"c": "", "d": 1}}]
        self.assertEqual(verdicts(self.imported(schema, "--tighten"), values), [True, False, False, False])

    def test_tighten_requires_a_discriminator(self):
        variants = [struct(kind={"const": name, "default": name}) for name in "ab"]
        schema = {"oneOf": variants, "discriminator": {"propertyName": "kind"}}
        self.assertIn("tag: kind", self.imported(schema, "--tighten").read_text())

    def test_the_name_comes_from_the_file_or_the_option(self):
        path = self.save(TEXT, "my tool.v2.json")
        self.assertIn("contract: my tool\n", proviso("import", path).stdout)
        self.assertIn("contract: other\n", proviso("import", path, "--name", "other").stdout)
        self.assertIn("contract: schema\n", proviso("import", "-", stdin=path.read_text()).stdout)

    def test_references_reach_files_beside_the_schema(self):
        self.save({"$defs": {"count": {"$ref": "../least.json"}}}, "common types/numbers.json")
        self.save({"minimum": 1}, "least.json")
        self.save({"$id": "https://example.com/v1/name.json", **TEXT}, "name.json")
        schema = self.save(
            struct(
                a={"$ref": "common%20types/numbers.json#/$defs/count"}, b={"$ref": "https://example.com/v1/name.json"}
            )
        )
        self.assertEqual(verdicts(schema, [{"a": 1, "b": ""}, {"a": 0}, {"b": 1}]), [True, False, False])
        proviso("compile", schema, "-o", self.folder, "--depfile", self.folder / "deps")
        self.assertIn("least.json", (self.folder / "deps").read_text())
        other_version = self.save({"$ref": "https://example.com/v2/name.json"})
        self.assertIn("never fetched", proviso("import", other_version, status=(2,)).stderr)

    def test_a_file_gives_the_same_contract_however_it_is_saved(self):
        schema = struct(["名"], 名=TEXT | {"description": "😀"})
        clean = proviso("import", self.save(schema)).stdout
        windows = "\ufeff" + json.dumps(schema, indent="\t", ensure_ascii=False).replace("\n", "\r\n")
        as_yaml = "type: object\nproperties:\n  名: {type: string, description: 😀}\nrequired: [名]\n"
        self.assertEqual(proviso("import", self.write("schema.JSON", windows)).stdout, clean)
        self.assertEqual(proviso("import", self.write("schema.yaml", as_yaml)).stdout, clean)
        self.assertEqual(proviso("import", "-", stdin=json.dumps(schema)).stdout, clean)

    def test_awkward_text_stays_text(self):
        texts = [
            "null",
            "1e3",
            "~",
            "",
            " a",
            "a: b",
            "#a",
            "a\n\nb:\nc",
            "a\n",
            "\x1b[2J",
            "*a",
            "'",
            "\u2028",
            "x " * 99,
        ]
        contract = self.imported(struct(texts, **{text: {"enum": texts, "description": text} for text in texts}))
        self.assertNotIn("\x1b", contract.read_text())
        self.assertEqual(verdicts(contract, [{text: text for text in texts}]), [True])

    def test_references_that_double_at_each_step_are_written_once(self):
        steps = {f"d{i}": struct(a={"$ref": f"#/$defs/d{i + 1}"}, b={"$ref": f"#/$defs/d{i + 1}"}) for i in range(12)}
        contract = self.imported({"$defs": steps | {"d12": INTEGER}, "$ref": "#/$defs/d0"})
        self.assertLess(len(contract.read_text()), 2000)

    def test_a_choice_that_is_reached_in_many_ways_is_one_variant(self):
        steps = {f"d{i}": {"anyOf": [{"$ref": f"#/$defs/d{i + 1}"}] * 2} for i in range(40)}
        contract = self.imported({"$defs": steps | {"d40": struct(a=INTEGER)}, "$ref": "#/$defs/d0"})
        self.assertNotIn("union", contract.read_text())

    def test_a_chain_past_the_limit_is_refused(self):
        steps = {f"d{i}": {"type": "array", "items": {"$ref": f"#/$defs/d{i + 1}"}} for i in range(5000)}
        schema = self.save({"$defs": steps | {"d5000": INTEGER}, "$ref": "#/$defs/d0"})
        self.assertIn("nest too deeply", proviso("import", schema, status=(2,)).stderr)


if __name__ == "__main__":
    unittest.main()
