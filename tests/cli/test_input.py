"""Replies and logs as people save them, and input of any size."""

import json
import resource
import unittest

from harness import json_lines
from tickets import VALUE, TicketCase, capped, lines, ticket

ACCEPTED = {"status": "ok", "value": VALUE, "repairs": [], "errors": []}
UNREADABLE = {"status": "unreadable", "repairs": [], "errors": []}


def ways_to_save(text):
    return {
        "clean": text,
        "BOM": "\ufeff" + text,
        "CRLF": text.replace("\n", "\r\n"),
        "no last line break": text.rstrip(),
        "blank lines": "\n" + text.replace("\n", "\n \r\n"),
        "spaces at both ends of a line": text.replace("\n", " \t\n  "),
    }


class Saving(TicketCase):
    def reports(self, content, *options, status=0):
        self.write("回 复/a file", content)
        done = self.check("回 复/a file", "--json", *options, status=status)
        return json_lines(done.stdout), done.stderr.replace("proviso: error: 回 复/", "")

    def test_a_reply(self):
        text = json.dumps(VALUE, indent=2, ensure_ascii=False) + "\n"
        for name, content in (ways_to_save(text) | {"CR": text.replace("\n", "\r")}).items():
            self.assertEqual(self.reports(content, "--strict"), ([ACCEPTED], ""), name)
        for name, content in ways_to_save(f"Here:\n```json\n{text}```\n").items():
            self.assertEqual(self.reports(content), ([ACCEPTED], ""), name)

    def test_a_reply_in_another_encoding(self):
        for encoding in "utf-16-le", "utf-16-be":
            self.assertEqual(
                self.reports(f"\ufeff{ticket()}".encode(encoding), status=2),
                ([UNREADABLE], "a file is UTF-16; save it as UTF-8\n"),
            )
        [report], _ = self.reports(ticket(summary="Café").encode("cp1252"), status=1)
        self.assertEqual(report["errors"][0]["message"], "expected UTF-8, got other bytes")

    def test_a_log(self):
        text = lines(ticket(), {"id": {"reply": 1}, "reply": ticket(), "more": [None]}) + json.dumps(ticket()) + "\n"
        for name, content in ways_to_save(text).items():
            self.assertEqual(self.reports(content, "--jsonl"), ([ACCEPTED] * 3, ""), name)
        self.assertEqual(self.reports(f"\ufeff{text}" * 2, "--jsonl"), ([ACCEPTED] * 6, ""), "two logs, joined")

    def test_a_bad_line_is_named_and_keeps_its_place(self):
        good = lines(ticket())
        for line, problem in {
            "```json": "expected a JSON string, or an object with `reply`",
            "[": "expected a JSON string, or an object with `reply`",
            '{"reply": "a"},': "the line is not one well-formed JSON value",
            '{"reply": "cut o': "the line is not one well-formed JSON value",
            '{"reply": "a", "reply": "b"}': "the line is not one well-formed JSON value",
            '{"reply": null}': "the object has no string `reply`",
            ticket(): "the object has no string `reply`",
            '"a"\r"b"': "the line ends in CR alone; save the file with LF or CRLF",
            '{"reply": "a"}\r{"reply": "b"}': "the line ends in CR alone; save the file with LF or CRLF",
        }.items():
            self.assertEqual(
                self.reports(f"{good}\n{line}\n{good}", "--jsonl", status=2),
                ([ACCEPTED, UNREADABLE, ACCEPTED], f"a file:3: {problem}\n"),
            )

    def test_a_file_that_is_no_log_does_not_flood_the_screen(self):
        _, problems = self.reports(lines(*["a"] * 500).rstrip().encode("utf-16"), "--jsonl", status=2)
        first, *_, last = problems.splitlines()
        self.assertEqual(first, "a file:1: the line holds NUL bytes; save the file as UTF-8, not UTF-16")
        self.assertEqual(last, "proviso: error: 480 more could not be read")
        self.assertEqual(problems.count("\n"), 21)

    def test_an_empty_log_is_pointed_out(self):
        self.assertEqual(self.reports("\n", "--jsonl"), ([], "proviso: warning: the input holds no replies\n"))

    def test_what_cannot_be_opened(self):
        for name, cause in ("absent", "No such file or directory"), (".", "Is a directory"):
            for options in [], ["--jsonl"]:
                done = self.check(name, *options, status=2)
                self.assertEqual((done.stdout, done.stderr), ("", f"proviso: error: cannot read {name}: {cause}\n"))


class Size(TicketCase):
    def test_a_log_needs_no_more_memory_than_its_longest_line(self):
        count, cap = 30_000, 4 << 20
        for gap in "", "\n":
            log = self.write("log", (lines(ticket(priority="x" * 99)) + gap) * count)
            self.assertGreater(log.stat().st_size, cap)
            done = self.check(log, "--jsonl", "--feedback", status=1, preexec_fn=capped(resource.RLIMIT_DATA, cap))
            self.assertEqual(done.stdout.count("Your reply"), count)

    def test_past_a_limit_under_a_memory_cap(self):
        head, cap = "contract: a\nversion: 1.0.0\n", capped(resource.RLIMIT_AS, 10**9)
        self.write("any.yaml", head + "type: json")
        twins = "{a: {fields: {x: t, a: boolean}}, b: {fields: {x: t, b: boolean}}, end: integer}"
        self.write("twins.yaml", f"{head}type: t\ntypes:\n  t: {{union: {twins}}}")
        for contract, reply, code in [
            ("any.yaml", "/dev/zero", "reply_too_long"),
            ("any.yaml", self.write("deep", '[{"a":' * 100_000), "too_deep"),
            ("twins.yaml", self.write("costly", '{"x":' * 60 + "1" + ',"b":true}' * 60), "too_costly"),
        ]:
            report = json.loads(self.proviso("check", contract, reply, "--json", status=1, preexec_fn=cap).stdout)
            self.assertEqual((report["status"], report["errors"][0]["code"]), ("limit", code))
        endless = self.proviso("check", "/dev/zero", status=2, preexec_fn=cap)
        self.assertIn("over the limit of 16 MiB", endless.stderr)


if __name__ == "__main__":
    unittest.main()
