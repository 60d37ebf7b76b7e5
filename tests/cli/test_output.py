"""Output is whole or an error, and replaces nothing that it should not."""

import os
import resource
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import BUILD, CC, PROVISO, ROOT, run
from scripted_server import ScriptedServer, chat
from tickets import TicketCase, capped, lines, ticket

PRINTING = [
    "--help",
    "--version",
    "check --help",
    "check ticket.yaml reply",
    "check ticket.yaml replies --jsonl --json",
    "check ticket.yaml replies --jsonl --quiet",
    "compile ticket.yaml -o out --report",
    "diff ticket.yaml ticket.yaml",
    "eval evaluation/suite.yaml --replay evaluation/baseline.jsonl",
    f"example ticket.yaml --count {10**15}",
    "export ticket.yaml --as markdown",
    "import import/order.schema.json",
    "init new",
    "lock contracts",
    "manual",
    "stats log",
]
WRITING = [
    "compile ticket.yaml -o out --depfile out/old",
    "eval evaluation/suite.yaml --replay evaluation/baseline.jsonl --html out/old --junit out/new",
    "export ticket.yaml --as markdown -o out/old",
    "init new",
    "lock contracts",
    "manual -o out/old",
    "runtime -o out",
    "stats log --html out/old",
]


class Failures(TicketCase):
    def setUp(self):
        super().setUp()
        for example in "evaluation", "import":
            shutil.copytree(ROOT / "examples" / example, self.folder / example)
        self.write("contracts/ticket.yaml", (self.folder / "ticket.yaml").read_bytes())
        self.write("reply", ticket())
        self.write("replies", lines(ticket()) * 1000)
        self.write("log", "")

    def assert_printing_fails(self, output, cause):
        with ScriptedServer(chat(ticket())) as server:
            for command in [*PRINTING, f"ask ticket.yaml --model small --url {server.url}"]:
                with self.subTest(command):
                    done = subprocess.run(
                        [PROVISO, *shlex.split(command)],
                        input=b"It crashes",
                        stdout=output,
                        stderr=subprocess.PIPE,
                        cwd=self.folder,
                        env=os.environ | {"no_proxy": "127.0.0.1"},
                        timeout=60,
                    )
                    if b"libcurl" in done.stderr:
                        self.skipTest("asking needs libcurl")
                    self.assertEqual(done.returncode, 2)
                    self.assertIn(f"proviso: error: cannot write the output: {cause}\n", done.stderr.decode())

    @unittest.skipUnless(Path("/dev/full").exists(), "needs a full disk")
    def test_a_full_disk(self):
        with open("/dev/full", "wb") as full:
            self.assert_printing_fails(full, "No space left on device")

    def test_a_closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        with open(writing, "wb") as pipe:
            self.assert_printing_fails(pipe, "Broken pipe")

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_files_are_written_whole_or_not_at_all(self):
        for name in "old", "ticket.pv.h", "proviso.h":
            self.write(f"out/{name}", "from an earlier run")
        before = self.files()
        for command in WRITING:
            done = self.proviso(*command.split(), status=2, preexec_fn=capped(resource.RLIMIT_FSIZE, 50))
            self.assertRegex(done.stderr, "cannot write .*: File too large", command)
            self.assertEqual(self.files(), before, command)

    def test_one_file_that_fails_holds_back_the_others(self):
        self.write("broken.yaml", "contract: broken")
        before = self.files()
        done = self.proviso("compile", "ticket.yaml", "-o", ".", "--depfile", "import", status=2)
        self.assertIn("cannot write import: Is a directory", done.stderr)
        self.proviso("compile", "ticket.yaml", "broken.yaml", "-o", ".", status=2)
        self.assertEqual(self.files(), before)

    def test_an_output_never_replaces_an_input(self):
        before = self.files()
        for command in [
            "compile ticket.yaml -o out --depfile ticket.yaml",
            "compile ticket.yaml -o out --unity ./ticket.yaml",
            "export ticket.yaml --as prompt -o ticket.yaml",
        ]:
            self.assertIn("would write to ticket.yaml", self.proviso(*command.split(), status=2).stderr)
        self.assertEqual(self.files(), before)


class Places(TicketCase):
    def export(self, *arguments, **options):
        return self.proviso("export", "ticket.yaml", "--as", "prompt", *arguments, **options)

    def test_a_link_is_followed_and_kept(self):
        link, target = self.folder / "link", self.write("elsewhere/prompt", "old")
        link.symlink_to("elsewhere/prompt")
        self.export("-o", link)
        self.assertEqual((link.is_symlink(), target.read_text()), (True, self.export().stdout))
        target.unlink()
        self.assertIn("No such file", self.export("-o", link, status=2).stderr)
        self.assertTrue(link.is_symlink())

    def test_a_pipe_is_written_in_place(self):
        path = self.folder / "pipe"
        os.mkfifo(path)
        with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK)) as pipe:
            self.export("-o", path)
            self.assertEqual((path.is_fifo(), pipe.read()), (True, self.export().stdout))


class Header(TicketCase):
    def errors(self, source):
        self.proviso("compile", "ticket.yaml", "-o", ".")
        flags = ["-Werror", f"-I{BUILD / 'bundle'}", "-c", self.write("main.c", source)]
        return run(*CC, *flags, cwd=self.folder, status=(1,)).stderr

    def test_another_runtime_is_refused(self):
        source = '#include "proviso.h"\n#undef PV_ABI\n#define PV_ABI 0\n#include "ticket.pv.h"\n'
        self.assertIn("does not fit this Proviso runtime", self.errors(source))

    def test_an_ignored_status_is_a_warning(self):
        source = '#include "ticket.pv.h"\nvoid ignore(void) { ticket_parse(0, 0, 0, 0); }\n'
        self.assertIn("unused-result", self.errors(source))


if __name__ == "__main__":
    unittest.main()
