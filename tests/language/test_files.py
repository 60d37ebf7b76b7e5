"""Contracts as files: imports, prefixes, the ways people save them, limits, and the samples in the docs."""

import json
import re
import shutil
import unittest
from pathlib import Path

from docs import samples
from harness import Case, build_program, check, proviso, run

HERE = Path(__file__).parent
HEAD = "contract: big\nversion: 1.0.0\n"


class Imports(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(HERE / "headers", self.folder / "common types")
        body = "import: [common types/money.yaml]\nfields: {total: amount}\n"
        self.write("order.yaml", f"contract: order\nversion: 2.0.0\n{body}")
        self.write("old.yaml", f"contract: order\nversion: 1.0.0\n{body}")
        imports = "import: [../common types/units.yaml, ./../common types/money.yaml]"
        self.write("other/refund.yaml", f"contract: refund\nversion: 1.0.0\n{imports}\ntype: amount\n")

    def compile(self, *arguments, **options):
        return proviso("compile", *arguments, cwd=self.folder, **options)

    def test_contracts_and_versions_share_one_program(self):
        self.compile("order.yaml", "other/refund.yaml", "-o", "out", "--unity", "out/new.c")
        self.compile("old.yaml", "-o", "out", "--prefix", "v1_", "--unity", "out/old.c")
        both = self.write("out/both.c", '#include "new.c"\n#include "old.c"\n')
        program = build_program(self.folder / "program", HERE / "shared_types.c", both, flags=[f"-I{both.parent}"])
        self.assertEqual(run(program).stdout, "5 EUR\n7 USD\n2.0.0 1.0.0 1\n")

    def test_an_imported_file_gives_the_same_code_for_any_contract(self):
        self.compile("common types/order.yaml", "-o", "one")
        self.compile("other/refund.yaml", "-o", "two", "--optimize", "size")
        for name in "money.pv.h", "money.pv.c", "units.pv.h", "units.pv.c":
            self.assertEqual((self.folder / "one" / name).read_bytes(), (self.folder / "two" / name).read_bytes())

    def test_depfile_lists_imports(self):
        self.compile("order.yaml", "-o", "out", "--depfile", "order.d")
        inputs = (self.folder / "order.d").read_text().split(": ")[1]
        self.assertEqual(inputs, "order.yaml common\\ types/units.yaml common\\ types/money.yaml\n")

    def test_files_that_would_overwrite_each_other_are_refused(self):
        self.write("other/money.yaml", "types: {coin: integer}")
        self.write("both.yaml", f"{HEAD}import: [common types/money.yaml, other/money.yaml]\ntype: coin")
        self.write("coin.yaml", f"{HEAD}import: [other/money.yaml]\ntype: coin")
        self.write("money.yaml", "contract: money\nversion: 1.0.0\nimport: [other/money.yaml]\ntype: coin")
        for names in ["both.yaml"], ["order.yaml", "coin.yaml"], ["money.yaml"], ["order.yaml", "old.yaml"]:
            self.assertIn("error[E016]", self.compile(*names, "-o", "out", status=(2,)).stderr)
        self.assertFalse((self.folder / "out").exists())


class Saving(Case):
    def generated(self, content):
        folder = self.folder / "正 面"
        shutil.copytree(HERE / "headers", folder, dirs_exist_ok=True)
        proviso("compile", self.write(folder / "order.yaml", content), "-o", folder)
        return (folder / "order.pv.h").read_bytes(), (folder / "order.pv.c").read_bytes()

    def test_any_way_of_saving_gives_the_same_code(self):
        text = (HERE / "headers/order.yaml").read_text(encoding="utf-8")
        clean = self.generated(text)
        for name, variant in {
            "BOM and CRLF": "\ufeff" + text.replace("\n", "\r\n"),
            "UTF-16": text.encode("utf-16"),
            "CR": text.replace("\n", "\r"),
            "blank lines and trailing spaces": "\n\n" + text.replace("\n", "  \n\n"),
            "no last line break": text.rstrip(),
            "document markers": f"%YAML 1.2\n---\n{text}...\n",
            "an editor's comment": "# yaml-language-server: $schema=contract.schema.json\n" + text,
        }.items():
            with self.subTest(name):
                self.assertEqual(self.generated(variant), clean)

    def test_what_cannot_be_read_is_named(self):
        for words, content in {
            "UTF-8": f"{HEAD}description: café\ntype: string\n".encode("latin-1"),
            "Markdown fence": f"```yaml\n{HEAD}type: string\n```\n",
            "no-break spaces": f"{HEAD}type:\u00a0string\nnullable: true\n",
            "not tabs": f"{HEAD}fields:\n\ta: string\n",
        }.items():
            self.assertIn(words, proviso("check", self.write("c.yaml", content), status=(2,)).stderr)


def chain(count, link):
    return "".join(f"  t{index}: {{list: t{link(index)}}}\n" for index in range(1, count))


class Limits(Case):
    def test_past_a_limit_there_is_one_error(self):
        laughs = "".join(f"  - &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))
        doubling = "".join(f"  t{n}: {{tuple: [t{n - 1}, t{n - 1}]}}\n" for n in range(1, 60))
        for words, body in [
            ("over the limit of 16 MiB", "#" * (16 << 20)),
            ("aliases expanded", f"type: json\nexamples:\n  - &a0 [1]\n{laughs}"),
            ("256 levels", "const: " + "[" * 100_000),
            ("2000 deep", f"type: t0\ntypes:\n  t0: integer\n{chain(3000, lambda index: index - 1)}"),
            ("2000 deep", f"type: t1\ntypes:\n{chain(3000, lambda index: index + 1)}  t3000: integer\n"),
            ("struct is over the limit", f"type: t59\ntypes:\n  t0: integer\n{doubling}"),
            ("1 to 30000 values", f"enum: {list(range(30001))}"),
            ("from 1 to 1000", "type: json\nlimits: {depth: 1001}"),
        ]:
            with self.subTest(words):
                errors = proviso("check", self.write("big.yaml", HEAD + body), status=(2,)).stderr
                self.assertEqual([words in line for line in re.findall(r"error\[.*", errors)], [True], errors[:900])

    def test_a_long_chain_of_imports_is_refused(self):
        for index in range(1001):
            self.write(f"f{index}.yaml", f"import: [f{index + 1}.yaml]")
        path = self.write("big.yaml", f"{HEAD}import: [f0.yaml]\ntype: json")
        self.assertIn("at most 1000 files", proviso("check", path, status=(2,)).stderr)

    def test_nested_conditions_cannot_exhaust_the_stack(self):
        links = "".join(f"  t{index}: {{all_of: [t{index + 1}]}}\n" for index in range(100))
        path = self.write("big.yaml", f"{HEAD}limits: {{depth: 1000}}\ntype: t0\ntypes:\n{links}  t100: {{list: t0}}")
        reports = check(path, ["[" * depth + "]" * depth for depth in (3, 1000)])
        self.assertEqual([report["status"] for report in reports], ["ok", "limit"])

    def test_a_repeat_is_found_among_many(self):
        path = self.write("big.yaml", HEAD + "fields: {list: {list: json, unique: true}, map: {map: integer}}")
        items, keys = list(range(50_000)), ",".join(f'"k{index}":1' for index in range(50_000))
        replies = [
            f'{{"list": {items + last}, "map": {{{keys}{again}}}}}'
            for last, again in [([], ""), ([], ',"k7":1'), ([7], ""), ([], ',"k7":2')]
        ]
        reports = check(path, replies)
        self.assertEqual([report["status"] for report in reports], ["ok", "ok", "schema", "syntax"])
        self.assertEqual(json.dumps(reports[0]["value"]), json.dumps(reports[1]["value"]))


class Messages(Case):
    def messages(self, body, reply):
        (report,) = check(self.write("c.yaml", HEAD + body), [reply])
        return [f"{error['path']}: {error['message']}" for error in report["errors"]]

    def test_wording(self):
        for body, reply, message in [
            ("enum: [1, two, null]", "3", ': expected 1, "two" or null, got 3'),
            ("union: {a: integer, b: {list: json}}", "true", ": expected a number or a list, got a boolean"),
            (
                "union: {a: {tuple: []}, b: {list: string}}",
                "[1]",
                ': expected a value that fits "a" or "b", got a list',
            ),
            ("map: json\nmax_items: 1", '{"a": 1, "b": 2}', ": expected at most 1 key, got more"),
            ("contains: string", "[1]", ": expected at least 1 matching item, got fewer"),
            ("type: integer\nnot: {const: 1}", "1", ": expected a value that is not ruled out, got 1"),
            ("fields: {a: {type: never, optional: true}}", '{"a": 1}', "a: expected no value, got 1"),
        ]:
            self.assertEqual(self.messages(body, reply), [message])

    def test_nothing_sensitive_is_quoted(self):
        secret, short = "{type: string, sensitive: true}", "{fields: {a: {type: string, max_length: 9, pattern: x}}}"
        for body, reply in [
            (f"fields: {{a: {secret}}}\nall_of: [{short}]", '{"a": "hunter2"}'),
            (f"all_of: [{{fields: {{a: {secret}}}}}, {short}]", '{"a": "hunter2"}'),
            (f"map: integer\nkeys: {secret}", '{"hunter2": true}'),
            ("map: integer\nsensitive: true", '{"hunter2": 1, "hunter2": 2}'),
            ("union: {a: {type: string, sensitive: true, pattern: x}, b: {enum: [y]}}", '"hunter2"'),
        ]:
            (message,) = self.messages(body, reply)
            self.assertNotIn("hunter2", message)


class Docs(Case):
    def test_each_sample_compiles(self):
        found = samples("language.md")
        self.assertGreater(len(found), 3)
        for text in found:
            proviso("compile", self.write("sample.yaml", text), "-o", self.folder)


if __name__ == "__main__":
    unittest.main()
