"""`proviso diff`: verdicts, witnesses, steps and reports."""

# ruff: noqa: E501

import json
import unittest

from harness import Case, check, proviso

SUM = "rules: [{id: sum, expr: this.a + this.b == 10}]"
TREE = "types: {t: {fields: {v: %s, kids: {list: t}}}}\ntype: t"
CHAIN = "types: {t: {fields: {next: {type: t, optional: true}}}}\n"
TOOLS = "tag: name\ncontent: arguments\nunion: {%s}"


def field(text):
    return f"fields: {{a: {text}}}"


# old, new, backward, forward, step, and the kinds of change
CASES = [
    ("type: integer\nmin: 1", "type: integer\nexclusive_min: 0", True, True, "none", ""),
    ("type: number\nmin: 1", "type: number\nexclusive_min: 0", True, False, "minor", "limits"),
    ("type: number\nmax: 0.1", "type: number\nexclusive_max: 0.1", False, True, "major", "limits"),
    ("type: integer\nmultiple_of: 1.5", "type: integer\nmultiple_of: 3", True, True, "none", ""),
    ("type: integer\nmin: 1\nmax: 2", "enum: [1, 2]", True, True, "none", ""),
    ("type: integer", "type: number", True, False, "major", "c_api type"),
    ("type: integer\nmin: 0\nmax: 9", "type: integer\nmin: 0\nmax: 9\nc_type: uint8_t", True, True, "major", "c_api"),
    ("type: string\npattern: '^\\d{2}$'", "type: string\npattern: '^[0-9][0-9]$'", True, True, "none", ""),
    ("type: string\npattern: '^(ab)+$'\nmax_length: 5", "type: string\npattern: '^(ab){1,2}$'", True, True, "none", ""),
    ("type: string\nmax_length: 5", "type: string\nmax_length: 5\nmax_bytes: 20", True, True, "none", ""),
    ("type: string\nmax_length: 5", "type: string\nmax_length: 5\nmax_bytes: 19", False, True, "major", "limits"),
    ("type: string\nmax_length: 100000", "type: string\nmax_length: 200000", True, False, "minor", "limits"),
    ("type: string\nformat: date", "type: string\npattern: '^\\d{4}-\\d\\d-\\d\\d$'", True, False, "minor", "limits"),
    ("type: string\nformat: uri", "type: string\nformat: uri-reference", True, False, "minor", "limits"),
    ("type: string\nformat: time", "type: string\nformat: time\npattern: '^..:..:[0-5]'", False, True, "major", "limits"),
    ("type: string", "type: string\nallow_blank: true", True, False, "minor", "limits"),
    ("enum: [a, b]", "type: string", True, False, "major", "c_api c_memory type"),
    ("enum: [a, b]", "type: string\npattern: '^[ab]$'", True, True, "major", "c_api"),
    ("enum: [a, b]", "enum: [a, b, c]", True, False, "minor", "values_added"),
    ("enum: [a, b]", "enum: [c, a, b]", True, False, "major", "c_api values_added"),
    ("enum: [a, b]", "enum: [a]", False, True, "major", "values_removed"),
    ("enum: {a: One}", "enum: {a: Two}", True, True, "patch", "wording"),
    ("type: string", "type: json", True, False, "major", "c_api type"),
    ("type: json\nmax_bytes: 9", "type: json\nmax_bytes: 20", True, False, "minor", "limits"),
    ("list: string\nmax_items: 3", "type: json\nmax_bytes: 4096", False, False, "major", "c_api type"),
    ("list: boolean\nmax_items: 3", "type: json\nmax_bytes: 4096", True, False, "major", "c_api type"),
    (field("string"), "fields: {a: string, b: {type: string, optional: true}}", True, False, "minor", "field_added"),
    (field("string"), "fields: {a: string, b: string}", False, False, "major", "field_added"),
    ("fields: {}\nunknown: ignore", field("{type: string, optional: true}") + "\nunknown: ignore", False, True, "major", "field_added c_memory"),
    (field("string") + "\nunknown: ignore", "fields: {}\nunknown: ignore", True, False, "major", "field_removed"),
    (field("string"), field("string") + "\nunknown: ignore", True, False, "minor", "unknown_keys"),
    (field("string"), field("{type: string, optional: true}"), True, False, "major", "optional c_api"),
    (field("string"), field("{type: string, default: x}"), True, False, "minor", "optional"),
    (field("{type: string, default: x}"), field("{type: string, default: y}"), True, True, "major", "default"),
    (field("{type: string, nullable: true}"), field("string"), False, True, "major", "nullable c_api"),
    (field("{type: string, aliases: [b]}"), field("string"), False, True, "major", "alias"),
    (field("string"), field("{type: string, c_name: b}"), True, True, "major", "c_api"),
    (field("string"), field("{type: string, description: Text}"), True, True, "patch", "wording"),
    ("fields: {a: string, b: string}", "fields: {b: string, a: string}", True, True, "patch", "wording"),
    (field("{fields: {}}"), "types: {t: {fields: {}}}\n" + field("t"), True, True, "major", "c_api"),
    (field("string"), "map: string", True, False, "major", "c_api type"),
    ("list: boolean\nunique: true\nmax_items: 9", "list: boolean\nunique: true\nmax_items: 2", True, True, "none", ""),
    ("list: integer\nmax_items: 2", "list: integer\nmax_items: 2\nunique: true", False, True, "major", "limits"),
    ("list: string\nunique: true\nmax_items: 500", "list: string\nunique: true\nmax_items: 400", False, True, "major", "limits"),
    (CHAIN + "list: t\nunique: true", CHAIN + "list: t\nunique: true\nmax_items: 5", False, True, "major", "limits"),
    ("list: {const: 1.5}\nunique: true", "list: {const: 1.5}\nmax_items: 1", True, True, "none", ""),
    ("list: string\nmax_items: 0", "list: {type: string, min_length: 3}\nmax_items: 0", True, True, "none", ""),
    ("tuple: [string, string]", "list: string\nmin_items: 2\nmax_items: 2", True, True, "major", "c_api"),
    ("map: string\nkeys: {enum: [a, b]}", "map: string\nkeys: {enum: [a]}", False, True, "major", "values_removed"),
    (TREE % "{type: integer, max: 5}", TREE % "{type: integer, max: 6}", True, False, "minor", "limits"),
    (TOOLS % "a: {fields: {}}", TOOLS % "a: {fields: {}}, b: {fields: {}}", True, False, "minor", "variant_added"),
    (TOOLS % "a: {fields: {q: string}}", TOOLS % "a: {fields: {q: {type: string, min_length: 2}}}", False, True, "major", "limits"),
    ("union: {a: {type: integer, max: 0}, b: integer}", "union: {a: {type: integer, max: 1}, b: integer}", True, True, "major", "variant_chosen"),
    ("tuple: [boolean, string]", "union: {t: {tuple: [{const: true}, string]}, f: {tuple: [{const: false}, string]}}", True, True, "major", "c_api"),
    ("any_of: [string, integer]", "one_of: [integer, string]", True, True, "none", ""),
    ("list: json\ncontains: string", "list: json\ncontains: string\nmax_items: 3", False, True, "major", "limits"),
    ("list: json\ncontains: {enum: [a]}", "list: json\ncontains: string", None, False, "major", "conditions"),
    ("fields: {a: integer, b: integer}", "fields: {a: integer, b: integer}\n" + SUM, False, True, "major", "rule"),
    ("type: integer\nrules: [{id: r, expr: this > 1}]", "type: integer\nrules: [{id: r, expr: this >= 2}]", None, None, "major", "rule"),
    ("type: integer\nrules: [{id: r, expr: this > 1}]", "type: integer\nrules: [{id: r, expr: this>1, message: m}]", True, True, "patch", "wording"),
    ("fields: {a: integer, b: {enum: [5]}, c: {enum: [x, y]}}\n" + SUM, "fields: {a: integer, b: {enum: [5]}, c: {enum: [x]}}\n" + SUM, False, True, "major", "values_removed"),
    (field("string"), field("string") + "\nchecks: [{id: known}]", None, True, "major", "check"),
    (field("string"), field("string") + "\ncoerce: false", False, True, "major", "reading"),
    (field("string"), field("string") + "\npick: last", True, False, "minor", "reading"),
    (field("string"), field("{type: string, backslashes: tex}"), True, False, "minor", "reading"),
    (field("string"), field("string") + "\nlimits: {bytes: 100}", False, True, "major", "reply_limits"),
    (field("string"), field("string") + "\nlimits: {depth: 2}", True, True, "none", ""),
    (TREE % "boolean", TREE % "boolean" + "\nlimits: {depth: 7}", False, True, "major", "reply_limits"),
]  # fmt: skip


class Diff(Case):
    def pair(self, old, new, version="2.0.0"):
        return (
            self.write("old.yaml", f"contract: c\nversion: 1.0.0\n{old}\n"),
            self.write("new.yaml", f"contract: c\nversion: {version}\n{new}\n"),
        )

    def assert_witnesses(self, paths, change):
        prefix = ""
        for direction, order in (("backward", paths), ("forward", paths[::-1])):
            if change[direction] is False:
                flags = ["--strict"] if change.get(prefix + "strict") else []
                statuses = [check(path, [change[prefix + "witness"]], *flags)[0]["status"] for path in order]
                self.assertEqual([status == "ok" for status in statuses], [True, False], change)
                prefix = "forward_"

    def test_verdicts(self):
        for old, new, *expected, kinds in CASES:
            with self.subTest(old=old, new=new):
                paths = self.pair(old, new)
                report = json.loads(proviso("diff", "--json", *paths).stdout)
                self.assertEqual([report["backward"], report["forward"], report["bump"]], expected)
                self.assertEqual({change["kind"] for change in report["changes"]}, set(kinds.split()))
                for change in report["changes"]:
                    self.assert_witnesses(paths, change)

    def test_exits_with_1_if_the_step_is_too_small(self):
        for version, status in (("0.9.0", 1), ("1.0.0", 1), ("1.0.10", 1), ("1.1.0", 0), ("10.0.0", 0)):
            shown = proviso("diff", *self.pair("enum: [a]", "enum: [a, b]", version), status=(status,)).stdout
            self.assertEqual("make it 1.1.0" in shown, status == 1)

    def test_prefers_a_witness_that_no_coercion_hides(self):
        paths = self.pair(
            field("{type: string, optional: true, allow_blank: true}"), field("{type: string, optional: true}")
        )
        self.assertNotIn("strict", json.loads(proviso("diff", "--json", *paths).stdout)["changes"][0])
        self.assertIn("refuses in strict mode", proviso("diff", *self.pair(field("integer"), field("string"))).stdout)

    def test_witnesses_have_a_budget(self):
        old, new = (
            f"fields: {{{', '.join(f'f{i}: {{enum: {values}}}' for i in range(1000))}}}" for values in ("[a]", "[a, b]")
        )
        changes = json.loads(proviso("diff", "--json", *self.pair(old, new)).stdout)["changes"]
        self.assertEqual([change["forward"] for change in changes], [False] * 1000)
        self.assertIn(sum("witness" in change for change in changes), range(100, 300))

    def test_json_schemas(self):
        def schema(name, most):
            properties = {"n": {"type": "object", "properties": {"k": {"type": "integer", "maximum": most}}}}
            return self.write(name, json.dumps({"type": "object", "properties": properties}))

        paths = schema("before.json", 5), schema("after.json", 6)
        self.assertEqual(json.loads(proviso("diff", "--json", *paths).stdout)["bump"], "minor")
        (change,) = json.loads(proviso("diff", "--json", *paths[::-1], status=(1,)).stdout)["changes"]
        self.assertEqual((change["path"], change["witness"]), ("n.k", '{"n":{"k":6}}'))

    def test_names_stay_text(self):
        paths = self.pair("enum: [a]", r'enum: [a, "`<b>[x](y)\e[2J\n# @all"]')
        self.assertNotIn("\x1b", proviso("diff", *paths).stdout)
        page = proviso("diff", "--markdown", *paths).stdout
        self.assertIn(r"\<b\>\[x\](y)\\u001b\[2J\\u000a\# \@all", page)
        self.assertNotIn("\x1b", page)

    def test_bad_input_exits_with_2(self):
        old, new = self.pair("type: strin", "type: string")
        self.assertIn("unknown type", proviso("diff", old, new, status=(2,)).stderr)
        self.assertIn("cannot read", proviso("diff", new, self.folder / "none.yaml", status=(2,)).stderr)


if __name__ == "__main__":
    unittest.main()
