"""Upgrades through `proviso check --from`, and the mistakes that the compiler finds in them."""

# ruff: noqa: E501

import json
import unittest

from harness import BUILD, CC, WARNINGS, Case, check, proviso, run

TAGGED = "tag: kind\nunion: {%s}"
TOOLS = "tag: name\ncontent: arguments\nunion: {%s}"

# old, new, instructions, a reply, and its upgraded value
CASES = [
    ("fields: {a: integer, b: integer}", "fields: {a: integer, b: integer}", "rename: {a: b, b: a}", {"a": 1, "b": 2}, {"a": 2, "b": 1}),
    ("fields: {v: {fields: {n: string}}}", "fields: {w: {fields: {m: string}}}", "rename: {v: w, v.n: w.m}", {"v": {"n": "x"}}, {"w": {"m": "x"}}),
    ("fields: {a.b: string, 名: string}", "fields: {c: string, 'q\"': string}", "rename: {a.b: c, 名: 'q\"'}", {"a.b": "x", "名": "y"}, {"c": "x", 'q"': "y"}),
    ("list: {list: {fields: {a: json, z: json}}}", "list: {list: {fields: {b: json}}}", "rename: {'[][].a': b}, drop: [z]", [[{"z": [{}], "a": {"a": 1}}], []], [[{"b": {"a": 1}}], []]),
    ("map: {fields: {a: {enum: [x]}}}", "map: {fields: {a: {enum: [y]}}}", "values: {a: {x: y}}", {"a": {"a": "x"}}, {"a": {"a": "y"}}),
    ("map: integer\nkeys: {enum: [a, b, c]}", "map: integer\nkeys: {enum: [z, c]}", "rename: {a: z}, drop: [b]", {"c": 3, "b": 2, "a": 1}, {"c": 3, "z": 1}),
    ("tuple: [{enum: [x]}, {enum: [x]}]", "tuple: [{enum: [x]}, {enum: [y]}]", "values: {'[1]': {x: y}}", ["x", "x"], ["x", "y"]),
    ("fields: {p: {enum: [1, 2]}, q: boolean}", "fields: {p: {enum: [low, high]}, q: {enum: [y, n]}}", "values: {p: {1.0: low, 2: high}, q: {true: y, false: n}}", {"p": 1, "q": False}, {"p": "low", "q": "n"}),
    ("fields: {t: {list: {enum: [a, b]}}}", "fields: {t: {list: {enum: [b, c]}}}", "values: {t: {a: b, b: c}}", {"t": ["a", "b"]}, {"t": ["b", "c"]}),
    ("enum: [a]", "enum: [b]", "values: {.: {a: b}}", "a", "b"),
    ("fields: {a: {type: integer, optional: true}, b: {type: integer, optional: true}, c: {type: integer, nullable: true}}", "fields: {a: integer, b: integer, c: integer}", "set: {a: 1, b: 2, c: 3}", {"b": 9, "c": None}, {"a": 1, "b": 9, "c": 3}),
    ("fields: {a: {type: integer, nullable: true}}", "fields: {a: {type: integer, optional: true}}", "", {"a": None}, {}),
    ("fields: {a: {type: integer, default: 1}}", "fields: {a: {type: integer, default: 2}, b: {type: integer, default: 3}}", "", {}, {"a": 1, "b": 3}),
    ("fields: {a: integer}", "fields: {a: {fields: {b: string}}}", "drop: [a], set: {a: {b: x}}", {"a": 1}, {"a": {"b": "x"}}),
    ("types: {p: {fields: {}}}\nfields: {a: p, b: p}", "types: {p: {fields: {k: string}}}\nfields: {a: p, b: p}", "set: {a.k: x, b.k: y}", {"a": {}, "b": {}}, {"a": {"k": "x"}, "b": {"k": "y"}}),
    (TAGGED % "a: {fields: {x: string}}, b: {fields: {x: string}}", "tag: type\nunion: {c: {fields: {y: string}}, b: {fields: {x: string}}}", "values: {kind: {a: c}}, rename: {a.x: y}", {"x": "s", "kind": "a"}, {"type": "c", "y": "s"}),
    (TOOLS % "a: {fields: {x: string}}", TOOLS % "a: {fields: {y: string, z: integer}}", "rename: {a.x: y}, set: {arguments.z: 1}", {"name": "a", "arguments": {"x": "s"}}, {"name": "a", "arguments": {"y": "s", "z": 1}}),
    ("fields: {x: string}", TAGGED % "a: {fields: {}}, b: {fields: {x: string}}", "set: {kind: b}", {"x": "s"}, {"kind": "b", "x": "s"}),
    ("list: {union: {s: {enum: [a]}, o: {fields: {x: string}}, l: {list: {fields: {x: string}}}}}", "list: {union: {s: {enum: [b]}, o: {fields: {y: string}}, l: {list: {fields: {z: string}}}}}", "values: {.: {a: b}}, rename: {o.x: y, l.x: z}", ["a", {"x": "s"}, [{"x": "t"}]], ["b", {"y": "s"}, [{"z": "t"}]]),
    ("fields: {a: {type: string, allow_blank: true}}\nlimits: {bytes: 9}", "fields: {a: {type: string, allow_blank: true}, b: string}\nlimits: {bytes: 20}", "set: {b: a text of over twenty bytes}", {"a": ""}, {"a": "", "b": "a text of over twenty bytes"}),
]  # fmt: skip

# old, new, instructions, and what the compiler says
MISTAKES = [
    ("fields: {}", "fields: {a: string}", "", "`a` is required, but a reply to 1.0.0 has nothing for it"),
    ("fields: {a: {type: string, optional: true}}", "fields: {a: string}", "", "may lack it"),
    ("list: {fields: {a: string}}", "list: {fields: {}, unknown: ignore}", "", "would lose `[].a`"),
    ("fields: {name: string}", "fields: {title: string}", "rename: {nmae: title}", "did you mean `name`?"),
    ("fields: {name: string}", "fields: {title: string}", "rename: {name: titel}", "did you mean `title`?"),
    ("fields: {a: string, b: string}", "fields: {c: string}", "rename: {a: c, b: c}", "both `a` and `b` would become `c`"),
    ("fields: {a: string, b: string}", "fields: {b: string}", "rename: {a: b}", "would lose `b`"),
    ("fields: {a: string}", "fields: {a: string}", "set: {a: x}", "`set` only fills what is absent"),
    ("fields: {}", "fields: {a: integer}", "set: {a: x}", "the value is not valid"),
    ("enum: [open]", "enum: [new]", "values: {.: {opne: new}}", "did you mean `open`?"),
    ("enum: [open]", "enum: [new]", "values: {.: {open: old}}", "the new value is not valid"),
    ("fields: {}", "fields: {}", "drop: [a]", "`a` names no field in 1.0.0"),
    ("fields: {}", "fields: {}", "drops: [a]", "did you mean `drop`?"),
    ("fields: {}", "fields: {}", "rename: [a]", "`rename`"),
]  # fmt: skip


class Upgrades(Case):
    def pair(self, old, new, instructions, source="1.0.0.yaml"):
        self.write("1.0.0.yaml", f"contract: c\nversion: 1.0.0\n{old}\n")
        return self.write(
            "2.0.0.yaml", f"contract: c\nversion: 2.0.0\n{new}\nupgrades: [{{from: {source}, {instructions}}}]\n"
        )

    def test_values(self):
        for number, (old, new, instructions, reply, value) in enumerate(CASES):
            with self.subTest(instructions=instructions, old=old):
                contract = self.pair(old, new, instructions)
                self.assertEqual(check(contract, [json.dumps(reply)], "--from", "1.0.0")[0].get("value"), value)
                options = ("--prefix", f"case{number}_", "--optimize", "size")
                self.assertEqual(proviso("compile", contract, "-o", self.folder / "c", *options).stderr, "")
        sources = "".join(f'#include "{path.name}"\n' for path in (self.folder / "c").glob("*.c"))
        run(*CC, *WARNINGS, "-std=c99", "-fsyntax-only", f"-I{BUILD / 'bundle'}", self.write("c/all.c", sources))

    def test_mistakes(self):
        for old, new, instructions, message in MISTAKES:
            with self.subTest(message=message):
                done = proviso("compile", self.pair(old, new, instructions), "-o", self.folder / "c", status=(2,))
                self.assertIn(message, done.stderr)
                self.assertFalse((self.folder / "c").exists())

    def test_from_must_name_an_earlier_version(self):
        self.write("other.yaml", "contract: other\nversion: 1.0.0\ntype: string")
        for source, message in (
            ("2.0.0.yaml", "before 2.0.0"),
            ("other.yaml", "holds other"),
            ("no.yaml", "cannot read"),
        ):
            contract = self.pair("type: string", "type: string", "", source)
            self.assertIn(message, proviso("check", contract, status=(2,)).stderr)
        contract = self.pair("type: string", "type: string", "")
        self.assertIn("takes 1.0.0, 2.0.0", proviso("check", contract, "--from", "1.5.0", status=(2,)).stderr)

    def test_a_value_with_no_place_is_a_warning_and_then_refused(self):
        old, new = "fields: {a: {enum: [x, y]}}", "fields: {a: {enum: [x]}}"
        self.assertIn("`a` can no longer be `y`", proviso("compile", self.pair(old, new, ""), "-o", self.folder).stderr)
        contract = self.pair(old, new, "may_refuse: [a]")
        self.assertEqual(proviso("compile", contract, "-o", self.folder).stderr, "")
        reports = check(contract, ['{"a": "x"}', '{"a": "y"}'], "--from", "1.0.0")
        self.assertEqual([report["status"] for report in reports], ["ok", "schema"])

    def test_an_earlier_file_is_a_dependency(self):
        depfile = self.folder / "deps"
        proviso("compile", self.pair("type: string", "type: string", ""), "-o", self.folder, "--depfile", depfile)
        self.assertIn("1.0.0.yaml", depfile.read_text())

    def test_what_was_sensitive_is_not_shown(self):
        contract = self.pair(
            "fields: {a: {type: string, sensitive: true}, b: integer}", "fields: {b: integer}", "drop: [a]"
        )
        done = proviso("check", contract, "--from", "1.0.0", stdin='{"a": "secret", "b": true}', status=(1,))
        self.assertNotIn("secret", done.stdout)


if __name__ == "__main__":
    unittest.main()
