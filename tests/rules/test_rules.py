"""Rules and drops through `proviso check`."""

import json
import textwrap
import unittest

from harness import ROOT, Case, check, proviso

FIELDS = {
    "n": "integer",
    "big": {"type": "integer", "c_type": "uint64_t"},
    "small": {"type": "integer", "c_type": "int8_t"},
    "x": "number",
    "f": {"type": "number", "c_type": "float"},
    "s": "string",
    "e": {"enum": ["low", "high"]},
    "level": {"enum": [1, 2]},
    "one": {"const": 1},
    "opt": {"type": "integer", "optional": True},
    "nil": {"type": "string", "nullable": True},
    "raw": "json",
    "ns": {"list": "integer"},
    "pair": {"tuple": ["string", "number"]},
    "stock": {"map": "integer", "keys": {"enum": ["a", "b"]}},
    "either": {"union": {"count": "integer", "name": "string"}},
    "first-name": "string",
    "价格": "integer",
    "call": {
        "tag": "name",
        "content": "arguments",
        "union": {"find": {"fields": {"q": "string"}}, "ping": {"fields": {"times": "integer"}}},
    },
}
VALUE = {
    "n": 7,
    "big": 2**64 - 1,
    "small": -3,
    "x": 2.5,
    "f": 0.1,
    "s": "héllo",
    "e": "low",
    "level": 2,
    "one": 1,
    "nil": None,
    "raw": {},
    "ns": [1, 2, 3],
    "pair": ["a", 1.5],
    "stock": {"a": 1},
    "either": "x",
    "first-name": "Ada",
    "价格": 5,
    "call": {"name": "find", "arguments": {"q": "cats"}},
}

HOLD = [
    "this.n + 1 == 8 && this.n / 2 == 3 && -this.n % 4 == -3 && this.small * 2 == -6",
    "this.x > 2 && this.n == 7.0 && this.big > this.n && this.big == 18446744073709551615u",
    "9007199254740993 > 9007199254740992.0 && this.big < 18446744073709551616.0",
    "this.f <= 0.1 && 0.1 == this.f",
    "size(this.s) == 5 && this.s.startsWith('hé') && this.s.endsWith('lo') && this.s.contains('ll')",
    r"this.s.matches(r'^h.\w+$') && '\x41\101\u0041' == '''AAA''' // a comment",
    "this.e == 'low' && this.e in ['low', 'high'] && this.level == 2 && this.one == 1",
    "!has(this.opt) && !has(this.nil) && has(this.raw) && this.nil == null && this.nil != 'a'",
    "this.opt > 0 || true",
    "!(1 / 0 > 0 && false)",
    "this.ns == [1, 2, 3] && this.ns[2] == 3 && this.n in [this.ns[0], 7]",
    "this.ns.all(a, a > 0) && this.ns.exists(a, 2 / (a - 1) == 1) && this.ns.exists_one(a, a == 2)",
    "this.ns.filter(a, a > 1).map(a, a * a).sum() == 13 && this.ns.map(a, a > 1, a).size() == 2",
    "4 in this.ns.map(a, a * 2) && this.ns.filter(a, a > 2).all(a, a == 3)",
    "this.ns.all(a, this.ns.exists_one(b, a == b))",
    "this.stock.a == 1 && !has(this.stock.b) && 'a' in this.stock && this.stock.all(k, this.stock[k] > 0)",
    "this.either == 'x' && this.either != 1 && this.either in [1, 'x']",
    "this.pair[0] == 'a' && this.pair[1] < 2 && size(this.pair) == 2",
    "this['first-name'] == this.`first-name` && this.价格 == 5",
    "this.call.name == 'find' && this.call.arguments.q == 'cats' && !has(this.call.arguments.times)",
    "int(this.x) == 2 && int('-007') == -7 && double('1e2') == 100 && math.abs(-this.x) == this.x",
    "(this.n > 9 ? 'a' : 'b') == 'b'",
]
FAIL = {
    "this.n < 7": None,
    "this.opt > 0": "a value is absent or null",
    "this.opt != 1": "a value is absent or null",
    "size(this.nil) >= 0": "a value is absent or null",
    "this.ns[3] > 0": "a value is absent or null",
    "this.call.arguments.times > 0": "a value is absent or null",
    "this.n * 9223372036854775807 != 0": "overflow",
    "math.abs(-9223372036854775808) != 0": "overflow",
    "int(this.big) != 0": "overflow",
    "this.x * 1e308 > 0": "overflow",
    "this.n % 0 == 0": "division by zero",
    "this.x / 0.0 > 0": "division by zero",
    "this.ns.map(a, 1 / (3 - a)).exists(a, true)": "division by zero",
    "int(this.s) > 0": "a text is not a number",
}

# Each mistake, the text that its diagnostic marks, and words from the diagnostic.
MISTAKES = [
    ("this.nn > 0", "nn", "unknown field `nn`"),
    ("n > 0", "n", "did you mean `this.n`?"),
    ("this.e == 'hihg'", "'hihg'", "did you mean `high`?"),
    ("this.e in ['low', 'mid']", "'mid'", "not a value of this enum"),
    ("this.level != 3", "3", "use `1` or `2`"),
    ("this.call.name == 'fnd'", "'fnd'", "did you mean `find`?"),
    ("this.stock.c > 0", "c", "not a value of this enum"),
    ("this.x * 2 > 0", "*", "got a double and an int"),
    ("this.s + 'a' == 'b'", "+", "no memory"),
    ("this.s > 1", ">", "cannot compare a string with an int"),
    ("this.opt != null", "!=", "use `has`"),
    ("this.n + 1", "this.n + 1", "a rule needs a bool, got an int"),
    ("this.raw.a == 1", "this.raw", "cannot look inside `json`"),
    ("this.ns.map(a, a)[0] == 1", "map", "no memory for the list"),
    ("this.s.startswith('a')", "startswith", "did you mean `startsWith`?"),
    ("this.s.matches(this.s)", "this.s", "must be a string literal"),
    ("this.s.matches('(')", "'('", "E015"),
    ("this.pair[2] == 1", "2", "only 2 items"),
    ("this.n = 1", "=", "write `==`"),
    ("this.n > 1 and true", "and", "expected an operator"),
    ("this.n > 9223372036854775808", "9223372036854775808", "does not fit"),
    (r"this.s == 'a\d'", r"'a\d'", "unknown escape"),
]


class Rules(Case):
    def contract(self, **keys):
        return self.write(
            "c.yaml", json.dumps({"contract": "c", "version": "1.0.0", **keys}, ensure_ascii=False, indent=1)
        )

    def yaml(self, text):
        return self.write("c.yaml", "contract: c\nversion: 1.0.0\n" + textwrap.dedent(text))

    def refusal(self, path):
        return proviso("check", path, "-", status=(2,)).stderr

    def test_expressions(self):
        rules = [{"id": text, "expr": text, "message": "no"} for text in [*HOLD, *FAIL]]
        [report] = check(self.contract(fields=FIELDS, rules=rules), [json.dumps(VALUE)])
        self.assertEqual(report["status"], "rule")
        self.assertEqual(
            {error["rule"]: error["message"] for error in report["errors"]},
            {text: f"no ({reason})" if reason else "no" for text, reason in FAIL.items()},
        )

    def test_mistakes_are_marked_in_every_yaml_style(self):
        fields = json.dumps(FIELDS, ensure_ascii=False)
        for text, marked, words in MISTAKES:
            for written in (
                text,
                f">-\n      true &&\n      {text}" if "bool" not in words else text,
                json.dumps(text),
            ):
                with self.subTest(written):
                    output = self.refusal(self.yaml(f"fields: {fields}\nrules:\n  - id: r\n    expr: {written}\n"))
                    self.assertIn(words, output)
                    self.assertEqual(output.count("error["), 1, output)
                    line, marks = output.split("\n")[1:3]
                    shown = line[marks.index("^") : len(marks)]
                    self.assertEqual(shown.replace("\\\\", "\\"), marked, output)

    def test_mistakes_in_a_rule_s_keys(self):
        for rules, words in [
            ("[{expr: 'true'}]", "a rule needs an `id`"),
            ("[{id: a}]", "a rule needs an `expr`"),
            ("[{id: a, expr: 'true'}, {id: a, expr: 'true'}]", "`a` is used twice"),
            ("[{id: a, expr: 'true', path: totl}]", "did you mean `total`?"),
            ("[{id: a, expr: 'true', on_fail: reveiw}]", "did you mean `review`?"),
            ("[this.total > 0]", "a rule"),
            ("[{id: a, expr: '" + "(" * 300 + "'}]", "nests over 250"),
            ("[{id: a, expr: '" + "1 + (" * 40 + "1" + ")" * 40 + " > 0'}]", "too large to run"),
        ]:
            with self.subTest(rules):
                self.assertIn(words, self.refusal(self.yaml(f"fields: {{total: integer}}\nrules: {rules}\n")))

    def test_the_contract_s_own_values_must_satisfy_the_rules(self):
        span = "types: {span: {fields: {a: integer, b: integer}, rules: [{id: r, expr: this.a < this.b}]}}\n"
        for rest, what in [
            ("fields: {s: {type: span, default: {a: 2, b: 1}}}", "default"),
            ("fields: {s: {list: {type: span, on_invalid: drop}, default: [{a: 2, b: 1}]}}", "default"),
            ("type: span\nexamples: [{a: 1, b: 2}, {a: 2, b: 1}]", "example"),
            ("type: span\nfallback: {a: 2, b: 1}", "fallback"),
        ]:
            with self.subTest(rest):
                self.assertRegex(self.refusal(self.yaml(span + rest)), f"the {what} is not valid: .*this.a < this.b")

    def test_rules_on_any_root_and_in_any_place(self):
        types = {
            "even": {"fields": {"n": "integer"}, "rules": [{"id": "even", "expr": "this.n % 2 == 0", "path": "n"}]},
            "tree": {"fields": {"e": "even", "next": {"type": "tree", "optional": True}}},
        }
        odd = {"n": 1}
        for root, value, path in [
            ({"type": "integer", "rules": [{"id": "r", "expr": "this > 1"}]}, 1, ""),
            ({"list": "integer", "rules": [{"id": "r", "expr": "this.sum() > 1"}]}, [1], ""),
            ({"list": {"type": "even", "nullable": True}}, [None, odd], "[1].n"),
            ({"map": "even"}, {"a": {"n": 2}, "b\n": odd}, "b?.n"),
            ({"map": "even", "keys": {"type": "string", "sensitive": True}}, {"secret": odd}, "*.n"),
            ({"list": "even", "unique": True}, [{"n": 2}, odd], "[1].n"),
            ({"tuple": ["string", "even"]}, ["a", odd], "[1].n"),
            ({"tag": "t", "union": {"a": "tree", "b": "even"}}, {"t": "b", "n": 1}, "n"),
            ({"tag": "t", "content": "c", "union": {"a": "even"}}, {"t": "a", "c": odd}, "c.n"),
            (
                {"tag": "t", "union": {"a": "even"}, "rules": [{"id": "r", "expr": "this.n > 2"}]},
                {"t": "a", "n": 2},
                "",
            ),
            ({"type": "tree"}, {"e": {"n": 2}, "next": {"e": {"n": 2}, "next": {"e": odd}}}, "next.next.e.n"),
        ]:
            with self.subTest(root):
                reply = json.dumps(value)
                [report] = check(self.contract(types=types, **root), [reply])
                [error] = report["errors"]
                self.assertEqual((report["status"], error["path"]), ("rule", path))
                self.assertEqual(error["offset"], reply.index("1") if path else 0)

    def test_rules_in_variants_and_in_a_call_s_arguments(self):
        even = {"fields": {"n": "integer"}, "rules": [{"id": "even", "expr": "this.n % 2 == 0", "path": "n"}]}
        for root, options in [
            ({"union": {"a": "string", "b": even}}, []),
            ({**even, "required": ["n"]}, []),
            ({"tag": "name", "content": "arguments", "union": {"count": even}}, ["--tool", "count"]),
        ]:
            good, bad = check(self.contract(**root), ['{"n": 2}', '{"n": 1}'], *options)
            self.assertEqual((good["status"], bad["status"], bad["errors"][0]["path"]), ("ok", "rule", "n"))

    def test_nothing_is_dropped_from_under_a_condition(self):
        path = self.yaml("fields: {a: {type: string, optional: true, on_invalid: drop}}\nrequired: [a]")
        self.assertIn("nothing can be dropped", self.refusal(path))

    def test_on_fail(self):
        rules = [
            {"id": how, "expr": f"!this.s.contains('{how}')", "on_fail": how} for how in ("retry", "stop", "review")
        ]
        item = {"fields": {"s": "string"}, "rules": rules}
        for drop, expected in [
            ({}, [("rule", True), ("rule", False), ("review", False)]),
            ({"on_invalid": "drop"}, [("partial", True), ("partial", True), ("review", False)]),
        ]:
            replies = [json.dumps([{"s": s}]) for s in ("retry", "retry stop", "retry stop review")]
            reports = check(self.contract(list={**item, **drop}), replies)
            self.assertEqual([(report["status"], report.get("retry", True)) for report in reports], expected)

    def test_drops(self):
        path = self.yaml("""
            fields:
              note: {type: string, max_length: 3, optional: true, on_invalid: drop}
              rows:
                max_items: 4
                min_items: 1
                list:
                  on_invalid: drop
                  fields: {n: integer, tags: {list: {enum: [a, b], on_invalid: drop}, default: []}}
                  rules: [{id: tagged, expr: size(this.tags) >= this.n}]
            """)
        good = {"n": 0, "tags": []}
        for reply, status, rows, dropped in [
            ('{"rows": [{"n": 0}], "note": "long"}', "partial", [good], ["note"]),
            (
                '{"rows": [{"n": 1, "tags": ["c", "a", 1]}]}',
                "partial",
                [{"n": 1, "tags": ["a"]}],
                ["rows[0].tags[0]", "rows[0].tags[2]"],
            ),
            (
                '{"rows": [null, {"n": 1, "tags": ["c"]}, {"n": 0}]}',
                "partial",
                [good],
                ["rows[0]", "rows[1]", "rows[1].tags[0]"],
            ),
            ('{"rows": [{"m": 0}, {"n": 0}]}', "partial", [good], ["rows[0]", "rows[0]"]),
            ('```\n{"c": {"rows": "[1, {\\"n\\": 0}]",}}\n```', "partial", [good], ["rows[0]"]),
            ('{"rows": [1]}', "schema", None, ["rows[0]", None]),
            ('{"rows": [1, 1, 1, {"n": 0}, {"n": 0}]}', "schema", None, ["rows[0]", "rows[1]", "rows[2]", None]),
            ('{"rows": [{"n": 0}, {"n": 0, "n": 1}]}', "syntax", None, [None]),
            ('{"rows": [{"n": 0}], "note": "long", "note": "ok"}', "syntax", None, ["note", None]),
            ('{"rows": [{"n": 0}, 1, {"n": ', "truncated", None, [None]),
            ('{"note": "long"} {"rows": [{"n": 0}]}', "ambiguous", None, [None]),
        ]:
            with self.subTest(reply):
                [report] = check(path, [reply])
                self.assertEqual((report["status"], report.get("value")), (status, rows and {"rows": rows}))
                self.assertEqual([error.get("dropped") for error in report["errors"]], dropped)

    def test_a_runaway_rule_is_a_limit(self):
        path = self.contract(list="integer", rules=[{"id": "r", "expr": "this.all(a, this.all(b, a == b)) || true"}])
        few, many = check(path, [json.dumps([1] * count) for count in (1000, 100000)])
        self.assertEqual((few["status"], many["status"], many["errors"][0]["code"]), ("ok", "limit", "too_costly"))

    def test_the_command_line_names_the_checks_that_it_left_out(self):
        path, reply = (
            ROOT / "tests/rules/order.yaml",
            '{"lines": [{"sku": "a", "quantity": 1, "price": 1}], "limit": 1}',
        )
        self.assertEqual(check(path, [reply])[0]["skipped_checks"], ["in_stock"])
        self.assertIn("ok (checks not run: in_stock)", proviso("check", path, "-", stdin=reply).stdout)
        self.assertIn("checks not run: in_stock", proviso("check", path, "-q", "-", stdin=reply).stderr)


if __name__ == "__main__":
    unittest.main()
