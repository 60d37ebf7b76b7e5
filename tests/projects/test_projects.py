"""`proviso init`, `proviso manual` and `proviso compile --report`."""

import re
import shutil
import unittest

from docs import sample
from harness import ROOT, Case, build_program, proviso, run


class Init(Case):
    def test_any_name_gives_a_program(self):
        for name in "ticket", "my app", "null", "test", "3d", "正面", 'a "b": #c', "main":
            with self.subTest(name):
                folder = self.folder / name
                proviso("init", f"{folder}/")
                (contract,) = folder.glob("*.yaml")
                proviso("compile", contract, "-o", folder, "--optimize", "size")
                program = build_program(folder / "program", *folder.glob("*.c"))
                self.assertEqual(run(program).stdout, "bug (90% sure): Login fails\n")
                self.assertIn("summary", run(program, '{"category": "bug"}', status=[1]).stderr)

    def test_overwrites_nothing(self):
        mine = self.write("ticket/main.c", "mine")
        self.assertIn("main.c is already there", proviso("init", mine.parent, status=[2]).stderr)
        self.assertEqual((list(mine.parent.iterdir()), mine.read_text()), ([mine], "mine"))

    def test_needs_a_name(self):
        for name in "", ".", "..", "/":
            self.assertIn("needs a name", proviso("init", name, cwd=self.folder, status=[2]).stderr)


class Manual(Case):
    def complete(self, *words):
        script = self.write("completion", proviso("manual", "--as", "bash").stdout)
        call = 'source "$0"; COMP_WORDS=(proviso "$@"); COMP_CWORD=$#; _proviso; echo "${COMPREPLY[@]}"'
        return run("bash", "-c", call, script, *words).stdout.split()

    def test_each_form_has_every_command_and_option_of_the_help(self):
        commands = re.findall(r"^  (\w+)  ", proviso("--help").stdout, re.MULTILINE)
        self.assertIn("compile", commands)
        self.assertEqual(self.complete(""), [*commands, "--help", "--version"])
        man, zsh, fish = (proviso("manual", "--as", form).stdout for form in ("man", "zsh", "fish"))
        for command in commands:
            listed = proviso(command, "--help").stdout.split("\nOptions:\n")[1]
            options = re.findall(r"^  (?:-\w, |    )(--[\w-]+)", listed, re.MULTILINE)
            self.assertEqual(self.complete(command, "-"), options)
            in_man = man.split(f'.SS "proviso {command}')[1].split(".SS")[0].replace("\\-", "-")
            in_zsh = zsh.split(f"\n{command})\n")[1].split(";;\n")[0]
            for option in options:
                self.assertIn(f"\\fB{option}\\fR", in_man)
                self.assertIn(option, in_zsh)
                self.assertRegex(fish, f"from {command}'.* -l {option[2:]} ")

    def test_bash_completes_choices(self):
        self.assertEqual(self.complete("compile", "--optimize", "s"), ["speed", "size"])
        self.assertEqual(self.complete("compile", "--optimize", "=", "si"), ["size"])
        self.assertEqual(self.complete("compile", "--optimize", "="), ["speed", "size"])
        self.assertEqual(self.complete("compile", "tick"), [])


class Report(Case):
    def report(self, contract):
        return proviso("compile", contract, "-o", self.folder, "--report", cwd=self.folder).stdout

    def test_the_figures_are_the_c_compilers(self):
        report = self.report(ROOT / "tests/bench/invoice.yaml")
        main = self.write(
            "main.c",
            '#include <stdio.h>\n#include "invoice.pv.h"\nint main(void)\n'
            '{ printf("%zu %zu %zu", sizeof(void *), sizeof(struct invoice), (size_t)INVOICE_MEMORY); }\n',
        )
        word, size, memory = run(build_program(self.folder / "sizes", main)).stdout.split()
        column = -1 if word == "8" else -2
        self.assertEqual([line.split()[column] for line in report.splitlines()[2:]], [size, memory])

    def test_names_all_that_is_unbounded_and_nothing_else(self):
        self.write(
            "tree.yaml",
            "contract: tree\nversion: 1.0.0\ntypes:\n"
            "  node: {fields: {next: {type: node, optional: true}}}\n"
            "fields:\n"
            "  name: {type: string, max_length: 9}\n"
            "  day: {type: string, format: date}\n"
            "  tags: {list: {type: string}}\n"
            "  pair: {tuple: [{type: integer}, {type: json}]}\n"
            "  first: node\n",
        )
        self.assertEqual(
            [re.sub(r":\d+:(?= )", ":", line.strip()) for line in self.report("tree.yaml").splitlines()[4:]],
            [
                "TREE_MEMORY is not defined, since the worst case is unbounded:",
                "tree.yaml:8: `tags` needs `max_items`",
                "tree.yaml:8: `tags[]` needs `max_length` or `max_bytes`",
                "tree.yaml:9: `pair[1]` needs `max_bytes`",
                "tree.yaml:4: `first.next` is of a type that holds itself",
            ],
        )

    def test_the_sample_in_the_docs(self):
        command, shown = sample("embedding.md", "--report").split("\n", 1)
        for name in "examples/triage/ticket.yaml", "tests/cases/call.yaml":
            shutil.copy(ROOT / name, self.folder)
        self.assertEqual(proviso(*command.split()[2:], cwd=self.folder).stdout, shown)

    def test_bounds_that_multiply_past_any_memory(self):
        text = "contract: big\nversion: 1.0.0\nlist: {type: string, max_length: 100000}\nmax_items: 100000\n"
        self.assertIn("over 2 GiB", self.report(self.write("big.yaml", text)))


if __name__ == "__main__":
    unittest.main()
