"""`proviso export`, and the constants in generated C. UPDATE=1 rewrites the golden files."""

import json
import os
import re
import unicodedata
import unittest
from collections import Counter
from random import Random

import providers
from corpus import CONTRACTS, HERE, PROVIDERS, SHAPE_CODES, contracts, export, faults, tool_schemas
from docs import sample
from harness import ROOT, Case, build_program, proviso, run

FORMATS = ("json-schema", *PROVIDERS, "gbnf", "prompt", "markdown")
AGENT, AWKWARD = CONTRACTS / "agent.yaml", CONTRACTS / "awkward.yaml"
GOLDEN = {
    "invoice.schema.json": ("invoice", "json-schema"),
    "invoice.openai.json": ("invoice", "openai"),
    "invoice.anthropic.json": ("invoice", "anthropic"),
    "invoice.gemini.json": ("invoice", "gemini"),
    "invoice.txt": ("invoice", "prompt"),
    "invoice.examples.txt": ("invoice", "prompt", "--examples"),
    "invoice.md": ("invoice", "markdown"),
    "agent.tools.json": ("agent", "openai", "--tools"),
    "agent.gbnf": ("agent", "gbnf"),
    "agent.txt": ("agent", "prompt"),
    "agent.md": ("agent", "markdown"),
}


def tools_of(provider, text):
    """Each tool's name and schema."""
    tools = json.loads(text)
    if provider == "openai":
        return {
            tool["function"]["name"]: tool["function"]["parameters"] for tool in tools if tool["function"]["strict"]
        }
    if provider == "gemini":
        return {tool["name"]: tool["parametersJsonSchema"] for tool in tools[0]["functionDeclarations"]}
    return {tool["name"]: tool["input_schema"] for tool in tools if tool["strict"]}


def fields(count, kind):
    return "fields: {" + ", ".join(f"f{index}: {kind}" for index in range(count)) + "}"


class Exports(Case):
    def contract(self, body):
        return self.write("sample.yaml", f"contract: sample\nversion: 1.0.0\n{body}\n")

    def assert_readable(self, provider, contract, schema, *flags):
        providers.assert_in_subset(provider, schema)
        if re.search("It must|Always true", json.dumps(schema)):
            return  # a condition that only the description holds may ask for another shape
        replies = [json.dumps(value) for value in providers.replies(schema, Random(1), 12)]
        self.assertEqual([fault for fault in faults(contract, replies, *flags) if fault[1] & SHAPE_CODES], [])

    def test_golden_files(self):
        for name, (contract, *arguments) in GOLDEN.items():
            text, path = export(CONTRACTS / f"{contract}.yaml", *arguments), HERE / "golden" / name
            if os.environ.get("UPDATE"):
                path.write_text(text, encoding="utf-8")
            self.assertEqual(text, path.read_text(encoding="utf-8"), name)

    def test_providers_get_their_subset_and_return_the_shape(self):
        exported = Counter()
        for contract in [*contracts(self.folder), *tool_schemas(self.folder)]:
            for provider in PROVIDERS:
                with self.subTest(f"{contract.name} {provider}"):
                    if text := export(contract, provider):
                        self.assert_readable(provider, contract, json.loads(text))
                        exported[provider, contract.suffix] += 1
        print("tool schemas exported:", {provider: exported[provider, ".json"] for provider in PROVIDERS})
        self.assertGreater(exported.total(), 60)

    def test_tools(self):
        for provider in PROVIDERS:
            tools = tools_of(provider, export(AGENT, provider, "--tools"))
            self.assertEqual(list(tools), ["route", "note", "ping"])
            for name, schema in tools.items():
                self.assert_readable(provider, AGENT, schema, "--tool", name)
        route = json.loads(export(AGENT, "json-schema", "--tools"))[0]
        self.assertEqual((route["description"], route["inputSchema"]["required"]), ("Plan a journey.", ["from", "to"]))

    def test_what_is_not_carried_is_described(self):
        for provider, kind, words in [
            ("openai", "{type: string, min_length: 2, max_length: 9}", "2 to 9 characters, not blank"),
            ("openai", "{type: string, format: uri}", "an absolute URI"),
            ("openai", "{type: string, pattern: '^(?!x)[a-z]$'}", "matching /^(?!x)[a-z]$/"),
            ("openai", "{list: integer, unique: true}", "no item twice"),
            ("openai", "{type: integer, not: {const: 7}}", "It must not be 7."),
            ("openai", f"{{enum: {[f'v{n}' for n in range(1001)]}}}", '"v999", "v1000"'),
            ("anthropic", "{type: integer, c_type: uint8_t, multiple_of: 5}", "0 to 255, a multiple of 5"),
            ("anthropic", "{list: integer, min_items: 2, max_items: 4}", "2 to 4 items"),
            ("anthropic", "{type: string, pattern: '^a{1,500}$'}", "matching /^a{1,500}$/"),
            ("anthropic", "{tuple: [{type: number, max: 90}, number]}", "Item 1 is a number (at most 90)."),
            ("gemini", "{type: number, exclusive_min: 0}", "more than 0"),
            ("gemini", "{const: true}", "Always true."),
            ("gemini", "{map: integer, keys: {enum: [a, b]}}", 'Each key is one of "a", "b".'),
        ]:
            with self.subTest(words):
                schema = json.loads(export(self.contract(f"fields: {{x: {kind}}}"), provider))
                providers.assert_in_subset(provider, schema)
                self.assertIn(words, schema["properties"]["x"]["description"])

    def test_what_cannot_be_expressed_is_an_error(self):
        tree = "types: {node: {fields: {kids: {list: node}}}}\ntype: node"
        tool = "tag: t\nunion: {%s}"
        for arguments, body, message in [
            ("openai", "list: integer", "OpenAI cannot express a root that is not one object"),
            ("openai", "fields: {x: json}", "a free-form value"),
            ("openai", "fields: {x: {tuple: [string, integer]}}", "a tuple whose items differ"),
            ("openai", "coerce: false\nfields: {x: {type: integer, optional: true}}", "an optional field where"),
            (
                "openai",
                "fields: {x: {union: {a: {fields: {y: {const: 1, optional: true}}}}}}",
                "an optional field where",
            ),
            ("openai", "coerce: false\n" + tool % "a: {fields: {}}", "a root that is not one object"),
            ("openai", fields(5001, "boolean"), "at most 5000 fields, and this needs 5001"),
            ("openai", "fields: {x: " + "{list: " * 10 + "integer" + "}" * 11, "at most 10 levels"),
            ("anthropic", "fields: {x: {map: integer}}", "Anthropic cannot express a map"),
            ("anthropic", tree, "a type that holds itself"),
            ("anthropic", fields(41, "{type: integer, optional: true}"), "at most 16 unions"),
            ("gemini", tree, "recursion through required fields"),
            ("openai --tools", "fields: {}", "only a tagged union"),
            ("openai --tools", tool % "a b: {fields: {}}", "does not take `a b` as a tool's name"),
            ("gemini --tools", tool % "1st: {fields: {}}", "does not take `1st`"),
            ("gemini --tools", "content: c\n" + tool % "a: integer", "the arguments of `a` are not an object"),
            ("anthropic --tools", tool % ", ".join(f"t{n}: {{fields: {{}}}}" for n in range(21)), "at most 20 strict"),
            ("gbnf --tools", tool % "a: {fields: {}}", "`--tools` goes with"),
        ]:
            with self.subTest(message):
                done = proviso("export", self.contract(body), "--as", *arguments.split(), status=(2,))
                self.assertIn(message, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_optional_fields_past_anthropics_limit_become_nullable(self):
        contract = self.contract(fields(40, "{type: integer, optional: true}"))
        self.assert_readable("anthropic", contract, json.loads(export(contract, "anthropic")))

    def test_a_prompts_examples_are_valid(self):
        for contract in contracts(self.folder):
            with self.subTest(contract.name):
                shown = re.findall(r"^An example.*:\n(.*)$", export(contract, "prompt", "--examples"), re.MULTILINE)
                self.assertTrue(shown)
                self.assertEqual(faults(contract, shown, "--strict"), [])

    def test_a_prompt_makes_up_no_example_unasked(self):
        for given, flags, shown in [
            ("", [], []),
            ("examples: [{n: 1}, {n: 2}]", [], [1, 2]),
            ("examples: [{n: 1}, {n: 2}]", ["--examples"], [1, 2, 9]),
        ]:
            prompt = export(self.contract("fields: {n: {type: integer, max: 9}}\n" + given), "prompt", *flags)
            self.assertEqual(re.findall(r"\{.*", prompt), [f'{{"n":{n}}}' for n in shown])

    def test_size_stays_linear_when_types_are_used_twice(self):
        types = ", ".join(f"t{n}: {{fields: {{a: {{list: t{n + 1}}}, b: {{list: t{n + 1}}}}}}}" for n in range(30))
        contract = self.contract(f"types: {{{types}, t30: integer}}\ntype: t0")
        for form in set(FORMATS) - {"openai"}:
            self.assertLess(len(export(contract, form)), 100_000, form)

    def test_users_text_stays_text(self):
        for form in FORMATS:
            text = export(AWKWARD, form)
            self.assertEqual([c for c in text if c != "\n" and unicodedata.category(c) in ("Cc", "Cf", "Zl")], [], form)
        schema = json.loads(export(AWKWARD, "json-schema"))
        self.assertIn("\x1b[2J \x9b31m \u202e", schema["description"])
        self.assertIn("\x1b[0m", schema["properties"]['say "hi"\\']["enum"])
        self.assertNotRegex(export(AWKWARD, "prompt"), r'(?m)^ *(- "forged"|# heading)')
        page = export(AWKWARD, "markdown")
        self.assertNotRegex(page, r"(?m)(?<!\\)<script|^# heading|(?<!\\)\]\(javascript")
        self.assertEqual({len(re.findall(r"(?<!\\)\|", row)) for row in re.findall(r"(?m)^\|.*", page)}, {5})

    def test_the_manuals_samples(self):
        contract = self.write("order.yaml", sample("exports.md", "contract: order"))
        self.assertEqual(export(contract, "prompt"), sample("exports.md", "Reply with"))
        self.assertEqual(proviso("example", contract, "--count", 3).stdout, sample("exports.md", '{"id"'))

    def test_output_goes_to_a_file(self):
        path = self.folder / "prompt.txt"
        self.assertEqual(proviso("export", AGENT, "--as", "prompt", "-o", path).stdout, "")
        self.assertEqual(path.read_text(), export(AGENT, "prompt"))


class Constants(Case):
    def build(self, contract, suffixes, *flags):
        """Build a program that prints these constants, each followed by a NUL."""
        folder = self.folder / contract.stem
        proviso("compile", contract, "-o", folder, "--optimize", "size")
        (source,) = folder.glob("*.pv.c")
        name = source.name.removesuffix(".pv.c")
        prints = "".join(f'    printf("%s%c", {name}_{suffix}, 0);\n' for suffix in suffixes)
        main = self.write("main.c", f'#include <stdio.h>\n#include "{name}.pv.h"\nint main(void)\n{{\n{prints}}}\n')
        return build_program(folder / "program", main, source, flags=["-std=c99", f"-I{folder}", *flags])

    def test_they_hold_the_exports(self):
        every = {"prompt": ["prompt"], "grammar": ["gbnf"], "schema": ["json-schema"]}
        every |= {f"{provider}_schema": [provider] for provider in PROVIDERS}
        tools = {f"{provider}_tools": [provider, "--tools"] for provider in PROVIDERS}
        for contract, constants in [(AGENT, every | tools), (AWKWARD, every), (CONTRACTS / "scalars.yaml", every)]:
            texts = run(self.build(contract, constants)).stdout.split("\0")[:-1]
            for (suffix, arguments), text in zip(constants.items(), texts, strict=True):
                read = str if suffix in ("prompt", "grammar") else json.loads
                self.assertEqual(read(text), read(export(contract, *arguments)), suffix)

    def test_unused_ones_take_no_room(self):
        program = self.build(AGENT, ["grammar"], "-fdata-sections", "-ffunction-sections", "-Wl,--gc-sections", "-s")
        self.assertIn(b"root ::=", program.read_bytes())
        self.assertNotIn(b"Plan a journey", program.read_bytes())

    def test_the_header_says_why_one_is_missing(self):
        proviso("compile", ROOT / "tests/cases/ids.yaml", "-o", self.folder)
        self.assertIn("no ids_openai_schema: OpenAI cannot express a root", (self.folder / "ids.pv.h").read_text())


if __name__ == "__main__":
    unittest.main()
