"""Help, and mistakes on the command line."""

import re
import shlex
import unittest

from tickets import TicketCase

MISTAKES = {
    "chek": "unknown command `chek`; did you mean `check`?",
    "validate": "unknown command `validate`; see `proviso --help`",
    "help chek": "unknown command `chek`; did you mean `check`?",
    "check": "`proviso check` needs CONTRACT [FILE...]",
    "check ticket.yaml --jsno": "unknown option `--jsno`; did you mean `--json`?",
    "check ticket.yaml --form=1.0.0": "unknown option `--form`; did you mean `--from`?",
    "check ticket.yaml --json -xq": "unknown option `-x`; see `proviso check --help`",
    "check ticket.yaml --json=1": "`--json` takes no value",
    "check ticket.yaml --quiet=1": "`--quiet` takes no value",
    "check ticket.yaml --from": "`--from` needs a value",
    "check ticket.yaml --from 0.1.0": "no upgrade leads from `0.1.0`; `--from` takes 1.0.0",
    "check ticket.yaml -- --json": "cannot read --json: No such file or directory",
    "compile ticket.yaml": "`proviso compile` needs `--output DIR`",
    "compile ticket.yaml -o ''": "`proviso compile` needs `--output DIR`",
    "compile ticket.yaml -o out --depfile ''": "`--depfile` needs the name of a file",
    "compile ticket.yaml -o out --optimize fast": "`--optimize` takes speed|size, not `fast`",
    "compile ticket.yaml -o out --prefix 2-": "`--prefix` must be the start of a C name, such as `v2_`, not `2-`",
    "runtime -o out more": "`proviso runtime` has no use for `more`",
    "runtime -o out \x1b[2J": "`proviso runtime` has no use for `\ufffd[2J`",
}


class Usage(TicketCase):
    def test_a_mistake_gets_one_line_and_changes_nothing(self):
        for command, message in MISTAKES.items():
            done = self.proviso(*shlex.split(command), status=2)
            self.assertEqual((done.stdout, done.stderr), ("", f"proviso: error: {message}\n"))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["ticket.yaml"])

    def test_help(self):
        overview = self.proviso("--help").stdout
        self.assertEqual(self.proviso(status=2).stderr, overview)
        names = re.findall(r"^  (\w+)", overview, re.MULTILINE)
        self.assertIn("check", names)
        for name in names:
            text = self.proviso(name, "--help").stdout
            self.assertIn(f"\nUsage: proviso {name} ", text)
            self.assertEqual(self.proviso("help", name).stdout, text)

    def test_version(self):
        self.assertRegex(self.proviso("--version").stdout, r"^proviso \d+\.\d+\.\d+\n$")


if __name__ == "__main__":
    unittest.main()
