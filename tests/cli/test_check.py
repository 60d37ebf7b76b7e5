"""What `proviso check` shows a person and a program."""

import contextlib
import json
import os
import re
import select
import subprocess
import time
import tty
import unittest

from harness import PROVISO, json_lines
from tickets import TicketCase, lines, ticket

COLOUR = r"\x1b\[[\d;]+m"


class Verdicts(TicketCase):
    def test_a_caret_stands_under_each_error(self):
        reply = 'Sure:\r\n{"category": "bug",\r\n\t"summary": "登录e\u0301", "priority": "hihg",\r\n"confidence": 85}'
        self.assertEqual(
            self.check(stdin=reply, status=1).stdout.splitlines(),
            [
                "<stdin>: schema",
                '  3:33: not_allowed: priority: expected "low", "medium" or "high", got "hihg"; did you mean "high"?',
                '    3 |  "summary": "登录e\u0301", "priority": "hihg",',
                "      |                                  ^",
                "  4:15: too_large: confidence: expected at most 1, got 85",
                '    4 | "confidence": 85}',
                "      |               ^",
            ],
        )

    def test_a_long_line_is_shown_round_the_error(self):
        *_, excerpt, caret = self.check(
            stdin=" " * 999 + ticket(confidence=85) + "!" * 999, status=1
        ).stdout.splitlines()
        self.assertRegex(excerpt, r"^    1 \| \.\.\..{100,150}\.\.\.$")
        self.assertEqual(caret.index("^"), excerpt.index("85") + len("登录"))

    def test_many_errors_are_counted(self):
        self.write("ids.yaml", "contract: ids\nversion: 1.0.0\nlist: integer")
        reply = json.dumps([True] * 1234)
        shown = self.proviso("check", "ids.yaml", stdin=reply, status=1).stdout
        self.assertEqual((shown.count("wrong_type"), shown.splitlines()[-1]), (20, "  and 1214 more"))
        report = json.loads(self.proviso("check", "ids.yaml", "--json", stdin=reply, status=1).stdout)
        self.assertEqual((len(report["errors"]), report["more_errors"]), (1000, 234))

    def test_a_contract_with_a_sensitive_part_gets_no_excerpt(self):
        self.write(
            "pin.yaml", "contract: pin\nversion: 1.0.0\nfields: {a: boolean, b: {type: string, sensitive: true}}"
        )
        self.assertEqual(
            self.proviso("check", "pin.yaml", stdin='{"a": 1, "b": "73519"}', status=1).stdout,
            "<stdin>: schema\n  1:7: wrong_type: a: expected true or false, got 1\n",
        )

    def test_counts(self):
        log = lines(ticket(), ticket(confidence="1"), ticket(confidence="2"), "No.")
        counts = (
            "\n2 of 4 replies accepted:\n"
            "  ok                           2   50.0%\n"
            "  no_json                      1   25.0%\n"
            "  schema                       1   25.0%\n"
            "Repairs in the accepted replies:\n"
            "  string_to_number             1   25.0%\n"
        )
        self.assertEqual(self.check("--jsonl", "--quiet", stdin=log, status=1).stdout, counts)
        shown = self.check("--jsonl", stdin=log, status=1).stdout
        self.assertTrue(shown.endswith(counts), shown)
        self.assertIn("<stdin>:2: ok (repaired: string_to_number)\n", shown)

    def test_feedback(self):
        log = lines(ticket(), ticket(confidence=2))
        good, bad = json_lines(self.check("--jsonl", "--feedback", "--json", stdin=log, status=1).stdout)
        self.assertNotIn("feedback", good)
        self.assertIn("\n- confidence: expected at most 1, got 2\n", bad["feedback"])
        self.assertEqual(self.check("--jsonl", "--feedback", stdin=log, status=1).stdout, bad["feedback"] + "\n")

    def test_feedback_offers_null_for_a_missing_field_that_allows_it(self):
        self.write("due.yaml", "contract: due\nversion: 1.0.0\nfields: {day: {type: string, nullable: true}}")
        shown = self.proviso("check", "due.yaml", "--feedback", stdin="{}", status=1).stdout
        self.assertIn("- day: expected a string or null, got nothing", shown)

    def test_the_worst_outcome_is_the_exit_status(self):
        self.write("good", ticket())
        self.write("loose", ticket(confidence="1"))
        self.write("bad", "No.")
        self.write("late", "Hm.</think>" + ticket())
        for arguments, status in {
            "good loose": 0,
            "bad good": 1,
            "loose --strict": 1,
            "late --strict --reasoning-end </think>": 0,
            "good --reasoning-end </think>": 1,
            "absent bad good": 2,
        }.items():
            self.check(*arguments.split(), status=status)

    def test_a_contract_alone(self):
        contract = (self.folder / "ticket.yaml").read_text()
        self.assertIn("ticket 1.0.0 is a valid contract", self.proviso("check", "-", stdin=contract).stdout)
        self.proviso("check", "-", stdin=contract.replace("max:", "most:"), status=2)


class OnATerminal(TicketCase):
    @contextlib.contextmanager
    def terminal(self):
        screen, device = os.openpty()
        tty.setraw(device)
        try:
            yield screen, device
        finally:
            os.close(screen)
            os.close(device)

    @staticmethod
    def read(screen, device):
        """All that has been written so far."""
        os.write(device, b"<end>")
        shown = b""
        while not shown.endswith(b"<end>"):
            shown += os.read(screen, 1 << 16)
        return shown.removesuffix(b"<end>").decode()

    def shown(self, *arguments, no_color=""):
        with self.terminal() as (screen, device):
            streams = dict.fromkeys(["stdin", "stdout", "stderr"], device)
            environment = os.environ | {"NO_COLOR": no_color}
            subprocess.run([PROVISO, "check", *arguments], cwd=self.folder, env=environment, timeout=60, **streams)
            return re.sub(r"\r\x1b\[K(\d+ replies, \d+ refused, \d+ MB)?", "", self.read(screen, device))

    def test_colour(self):
        self.write("reply", ticket(confidence=2))
        plain, coloured = self.check("reply", status=1).stdout, self.shown("ticket.yaml", "reply")
        self.assertIn("\x1b[1;31mschema\x1b[0m", coloured)
        self.assertEqual(re.sub(COLOUR, "", coloured), plain)
        self.assertEqual(self.shown("ticket.yaml", "reply", no_color="1"), plain)

    def test_with_no_file_only_the_contract_is_judged(self):
        self.assertEqual(self.shown("ticket.yaml"), "ticket.yaml: ticket 1.0.0 is a valid contract\n")

    def test_escapes_in_a_reply_stay_text(self):
        escapes = "\x1b[2J\x07\x7f\x9b2J\u202e"
        replies = [ticket(summary=escapes), ticket(priority=escapes), ticket(**{escapes: 1}), escapes]
        for reply in replies:
            self.write(escapes, reply)
            for options in [], ["--json"], ["--feedback"], ["--json", "--feedback"], ["--jsonl"]:
                shown = self.shown("ticket.yaml", escapes, *options, no_color="1")
                self.assertFalse(set(shown) & set("\x1b\x07\x7f\x9b\u202e"), (options, shown))
        self.write("reply", replies[0])
        self.assertEqual(json.loads(self.shown("ticket.yaml", "reply", "--json"))["value"]["summary"], escapes)

    def test_progress_is_shown_and_then_cleared(self):
        command, batch = [PROVISO, "check", "ticket.yaml", "--jsonl", "--quiet"], lines(ticket(), "No.") * 128
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with self.terminal() as (screen, device):
            with subprocess.Popen(command, cwd=self.folder, stderr=device, **streams) as process:
                deadline = time.monotonic() + 60
                while not select.select([screen], [], [], 0.1)[0] and time.monotonic() < deadline:
                    process.stdin.write(batch.encode())
                    process.stdin.flush()
                self.assertNotIn(b"\x1b", process.communicate()[0])
            self.assertRegex(self.read(screen, device), r"^(\r\x1b\[K\d+ replies, \d+ refused, \d+ MB)+\r\x1b\[K$")


if __name__ == "__main__":
    unittest.main()
