"""The replies in verdicts.txt, through `proviso check` and through generated C."""

import json
import re
import unittest
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from harness import BUILD, CC, WARNINGS, Case, build_program, check, proviso, run

HERE = Path(__file__).parent
JUDGE = """static enum pv_status judge_{0}(struct pv_context *context, const char *tool, const char *text, char *json)
{{
    {1} value;
    enum pv_status status = {2} {0}_parse(context, text, strlen(text), &value);
    (void)tool;
    if (pv_has_value(status))
        {0}_write(&value, json, MOST_JSON);
    return status;
}}
"""


class Reply(NamedTuple):
    contract: str
    mode: str
    text: str
    outcome: str

    def flags(self):
        return ["--strict"] if self.mode == "!" else ["--tool", self.mode] if self.mode else []


def read_verdicts():
    contracts, replies = {}, []
    for section in (HERE / "verdicts.txt").read_text(encoding="utf-8").split("\n== ")[1:]:
        name, *lines = section.split("\n")
        body = "\n".join(line for line in lines if not line.startswith(">"))
        contracts[name] = f"contract: {name}\nversion: 1.0.0\n{body}"
        for line in lines:
            if line.startswith(">"):
                replies.append(Reply(name, *re.fullmatch(r">(\S*) (.*)  ->  (.*)", line).groups()))
    return contracts, replies


CONTRACTS, REPLIES = read_verdicts()


def in_order(text):
    """A value that differs from another if its keys are in another order, or if `1` stands for `true`."""
    return json.dumps(json.loads(text, parse_float=lambda digits: int(n) if (n := float(digits)) % 1 == 0 else n))


def c_string(text):
    return '"' + "".join(f"\\{byte:03o}" for byte in text.encode()) + '"'


class Verdicts(Case):
    def setUp(self):
        super().setUp()
        self.paths = {name: self.write(f"{name}.yaml", text) for name, text in CONTRACTS.items()}

    def reports(self):
        reports = []
        for (name, _), group in groupby(REPLIES, lambda reply: reply[:2]):
            replies = list(group)
            reports += check(self.paths[name], [reply.text for reply in replies], *replies[0].flags())
        return reports

    def assert_right(self, reply, report):
        errors = " ".join(f"{error['path']}:{error['code']}" for error in report["errors"])
        if reply.outcome == "ok" or reply.outcome.startswith("= "):
            value, *repairs = (reply.text if reply.outcome == "ok" else reply.outcome[2:]).split(" +")
            self.assertEqual((report["status"], errors), ("ok", ""))
            self.assertEqual(in_order(json.dumps(report["value"])), in_order(value))
            self.assertEqual(set(report["repairs"]), set(repairs))
        else:
            self.assertEqual(report["status"] + (f" {errors}" if " " in reply.outcome else ""), reply.outcome)

    def test_command_line(self):
        for reply, report in zip(REPLIES, self.reports(), strict=True):
            with self.subTest(f"{reply.contract}: {reply.text}"):
                self.assert_right(reply, report)

    def generate(self, optimize):
        """Write every decoder, and a cases.c that holds them all and the replies."""
        folder = self.folder / optimize
        proviso("compile", *self.paths.values(), "-o", folder, "--optimize", optimize, "--unity", folder / "all.c")
        lines = ['#include "verdicts.h"', self.includes()]
        for name in CONTRACTS:
            header = (folder / f"{name}.pv.h").read_text()
            root = re.search(rf"{name}_write\(const (.*) \*value", header)[1]
            by_tool = f"tool ? {name}_parse_arguments(context, tool, text, strlen(text), &value) :"
            lines.append(JUDGE.format(name, root, by_tool if "_parse_arguments" in header else ""))
        lines.append("const struct reply replies[] = {")
        for name, mode, text, _ in REPLIES:
            tool = c_string(mode) if mode.isalpha() else "NULL"
            lines.append(f"{{judge_{name}, {name}_memory, {tool}, {c_string(text)}, {int(mode == '!')}}},")
        self.write(f"{optimize}/cases.c", "\n".join([*lines, "{0}};\n"]))
        return folder

    def includes(self):
        return "".join(f'#include "{name}.pv.h"\n' for name in CONTRACTS)

    def test_generated_code(self):
        reports = self.reports()
        for optimize, standard in ("speed", "c99"), ("size", "c2x"):
            folder = self.generate(optimize)
            flags = [f"-std={standard}", "-trigraphs", f"-I{folder}", f"-I{HERE}"]
            program = build_program(
                folder / "verdicts", HERE / "verdicts.c", folder / "cases.c", folder / "all.c", flags=flags
            )
            for reply, report, line in zip(REPLIES, reports, run(program).stdout.splitlines(), strict=True):
                status, value, repairs, *errors = line.split("\t")
                with self.subTest(f"{reply.contract}: {reply.text}", optimize=optimize):
                    self.assertEqual((status, repairs.split()), (report["status"], report["repairs"]))
                    self.assertEqual(json.loads(value or "null"), report.get("value"))
                    keys = "path", "code", "offset", "message"
                    self.assertEqual(errors, [str(error[key]) for error in report["errors"] for key in keys])

    def test_headers_are_cpp(self):
        folder = self.generate("size")
        source = self.write("all.cpp", self.includes())
        run(
            CC[0],
            "-xc++",
            "-std=c++11",
            *WARNINGS,
            "-fsyntax-only",
            f"-I{folder}",
            f"-I{BUILD / 'bundle'}",
            source,
        )


if __name__ == "__main__":
    unittest.main()
