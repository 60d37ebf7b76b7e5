"""The tutorial, the C API, the command line and the guarantees say what the product does."""

import os
import re
import unittest

from docs import sample, samples
from harness import BUILD, ROOT, Case, build_program, proviso, run


def section(page, heading):
    return re.split(r"^#+ ", (ROOT / "docs" / page).read_text().split(f"# {heading}\n")[1], flags=re.MULTILINE)[0]


def rows(text):
    """Each cell of each row that starts with code, as the words that are in code."""
    return [[re.findall("`(.*?)`", cell) for cell in row.split(" | ")] for row in re.findall(r"(?m)^\| (`.*)", text)]


class Samples(Case):
    """A sample is a file that names itself in its first line, a session, or a quote from generated code."""

    maxDiff = None

    def follow(self, page):
        for text in samples(page):
            if name := re.match(r"(?:# |/\* )(\w+\.\w+)", text):
                self.write(name[1], text)
            elif text.startswith("$ "):
                self.type_in(text)
            else:
                self.assertIn(text, "".join(path.read_text() for path in self.folder.rglob("*.pv.h")))

    def type_in(self, session):
        environment = os.environ | {"PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}", "LC_ALL": "C"}
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
            done = run("sh", "-c", f"exec 2>&1; {command}", cwd=self.folder, env=environment, status=(0, 1, 2))
            self.assertEqual(done.stdout, shown, command)

    def test_tutorial(self):
        self.follow("tutorial.md")

    def test_command_line(self):
        self.write("ticket.yaml", sample("tutorial.md", "# ticket.yaml"))
        self.follow("command-line.md")

    def test_c_api(self):
        proviso("compile", self.write("order.yaml", sample("c-api.md", "# order.yaml")), "-o", self.folder)
        main = self.write("main.c", sample("c-api.md", "/* main.c */"))
        build_program(self.folder / "order", main, self.folder / "order.pv.c")
        self.follow("c-api.md")


def constants(enum):
    body = re.search(rf"enum {enum} {{(.*?)}};", (ROOT / "runtime/proviso.h").read_text(), re.DOTALL)[1]
    return re.findall(r"^ +(PV_\w+)", body, re.MULTILINE)


class Tables(Case):
    def test_statuses_and_codes(self):
        statuses, codes, repairs = constants("pv_status"), constants("pv_code"), constants("pv_repair")
        calls = [f"pv_status_name({status})" for status in statuses]
        calls += [f"pv_code_name({code})" for code in codes]
        calls += [f"pv_repair_name({repair})" for repair in repairs]
        calls += [f"pv_status_name(pv_status_of({code}))" for code in codes]
        head = '#define PROVISO_INTERNALS\n#include <stdio.h>\n#include "proviso.h"\n'
        source = self.write("names.c", f"{head}int main(void) {{ {''.join(f'puts({call});' for call in calls)} }}\n")
        printed = run(build_program(self.folder / "names", source)).stdout.split()

        names = [re.sub("PV_(CODE_|REPAIR_)?", "", constant).lower() for constant in statuses + codes + repairs]
        self.assertEqual(printed[: len(names)], names)
        self.assertEqual([name for row in rows(section("c-api.md", "Statuses")) for name in row[0]], statuses)
        listed = [(code, row[1][0]) for row in rows(section("c-api.md", "Codes")) for code in row[0]]
        actual = list(zip(printed[len(statuses) :][: len(codes)], printed[len(names) :], strict=True))
        self.assertEqual([("none", "ok"), *listed], actual)

    def test_commands_and_options(self):
        listed = [row[0][0] for row in rows(section("command-line.md", "The command line"))]
        self.assertCountEqual(listed, re.findall(r"(?m)^  (\w+)", proviso("--help").stdout))
        for command in "check", "compile":
            listed = [name.split()[0] for row in rows(section("command-line.md", command)) for name in row[0]]
            options = re.findall(r"(?m)^  (?:(-\w),|   ) (--[\w-]+)", proviso(command, "--help").stdout)
            self.assertCountEqual([*listed, "-h", "--help"], [name for names in options for name in names if name])

    def test_each_guarantee_names_a_test(self):
        guarantees = re.findall(r"(?m)^\| (\d+) (.*)", section("guarantees.md", "Guarantees"))
        self.assertEqual([int(number) for number, _ in guarantees], list(range(1, max(len(guarantees), 1) + 1)))
        for _, row in guarantees:
            tests = re.findall(r"\[`(\w+)`\]\(\.\./(tests/.*?)\)", row)
            self.assertTrue(tests, row)
            for name, path in tests:
                self.assertRegex((ROOT / path).read_text(), rf"(def|void) {name}\(")


if __name__ == "__main__":
    unittest.main()
