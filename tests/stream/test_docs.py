"""The samples in docs/rules.md and docs/streaming.md."""

import re
import shlex
import unittest

from harness import BUILD, ROOT, proviso, run

SOURCES = ["rules/order.yaml", "rules/test_checks.c", "stream/show.c"]


def blocks(page, language):
    return re.findall(rf"```(?:{language})\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


class Docs(unittest.TestCase):
    def test_code_is_quoted_from_files_that_are_built(self):
        sources = "".join((ROOT / "tests" / name).read_text() for name in SOURCES)
        quotes = blocks("rules.md", "c|yaml") + blocks("streaming.md", "c")
        self.assertEqual(len(quotes), 3)
        for quote in quotes:
            self.assertIn(quote, sources)

    def test_the_command_line_prints_what_is_shown(self):
        [session] = blocks("rules.md", "console")
        command, shown = session.replace("\\\n", "").split("\n", 1)
        _, _, reply, _, _, *arguments = shlex.split(command)
        self.assertEqual(proviso(*arguments, stdin=reply, cwd=ROOT / "tests/rules", status=(1,)).stdout, shown)

    def test_the_stream_sample(self):
        program = BUILD / "tests/stream/stream_show"
        whole = run(program, stdin='{"title": "Thé", "steps": [{"text": "Boil"}]}')
        self.assertEqual(whole.stdout, "\rThé\nsteps[0] has come\nok: 1 steps\n")
        self.assertEqual(run(program, stdin='{"title": [1]}', status=(1,)).stdout, "\nstopped after 11 bytes: schema\n")


if __name__ == "__main__":
    unittest.main()
