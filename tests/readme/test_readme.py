"""The README's contract, commands and C, and the example that `./dev demo` runs."""

import unittest

from docs import sample
from harness import BUILD, CC, ROOT, WARNINGS, Case, build_program, proviso, run

README = "../README.md"
MAIN = r"""
#include <stdio.h>
#include <string.h>

void route(bool is_urgent, const char *summary)
{
    printf("%d %s\n", is_urgent, summary);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        triage(argv[i], strlen(argv[i]));
}
"""


class Readme(Case):
    def test_the_first_screen(self):
        self.write("ticket.yaml", sample(README, "contract: ticket"))
        main = self.write("main.c", sample(README, "ticket_parse") + MAIN)
        (self.folder / "build").symlink_to(BUILD)
        run("sh", "-ec", sample(README, "proviso compile"), cwd=self.folder)
        generated = self.folder / "generated"
        run(*CC, *WARNINGS, f"-I{generated}", main, *generated.glob("*.c"), "-o", self.folder / "triage")
        reply = '{"category": "bug", "priority": "high", "summary": "Crash", "confidence": 1}'
        self.assertEqual(run(self.folder / "triage", f"```\n{reply}\n```", reply[:-1]).stdout, "1 Crash\n")

    def test_the_demo(self):
        example = ROOT / "examples/triage"
        proviso("compile", example / "ticket.yaml", "-o", self.folder)
        program = build_program(
            self.folder / "demo", f"-I{self.folder}", example / "main.c", self.folder / "ticket.pv.c"
        )
        statuses = [line[5:] for line in run(program).stdout.splitlines() if line.startswith("  -> ")]
        self.assertEqual(statuses, ["ok", "ok", "schema", "truncated"])


if __name__ == "__main__":
    unittest.main()
