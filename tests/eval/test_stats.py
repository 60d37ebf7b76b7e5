"""`proviso stats`, against counts that Python makes of the same lines."""

import json
import random
import re
import unittest
from collections import Counter
from datetime import UTC, datetime, timedelta

from harness import Case, proviso
from make_log import make_log

LOG = make_log(3000)
LINES = [json.loads(line) for line in LOG.splitlines() if "proviso_log" in line]


def line(**fields):
    return json.dumps({"proviso_log": 1, "contract": "c", "attempt": 1, "status": "ok", **fields}) + "\n"


def stats(log):
    return json.loads(proviso("stats", "-", "--json", stdin=log).stdout)


def failed(attempt):
    return attempt["status"] not in ("ok", "partial")


def repaired(attempt):
    return not failed(attempt) and bool(attempt["repairs"])


def attempts_by(groups, *keys):
    return {tuple(group[key] for key in keys): group["attempts"] for group in groups}


class Counts(Case):
    def assert_rates(self, groups, key_of_group, key_of_line):
        expected = {}
        for attempt in LINES:
            counts = expected.setdefault(key_of_line(attempt), [0, 0, 0])
            counts[:] = counts[0] + 1, counts[1] + failed(attempt), counts[2] + repaired(attempt)
        found = {key_of_group(g): [g["attempts"], g["failed"]["count"], g["repaired"]["count"]] for g in groups}
        self.assertEqual(found, expected)

    def test_rates(self):
        report = stats(LOG)
        for name, keys in {
            "by_contract": ("contract", "version"),
            "by_prompt": ("contract", "prompt_version"),
            "by_model": ("model",),
        }.items():

            def key(item, keys=keys):
                return tuple(item[k] for k in keys)

            self.assert_rates(report[name], key, key)
        self.assertEqual(report["period_seconds"], 86400)
        self.assert_rates(report["by_period"], lambda g: g["start"][:10], lambda a: a["time"][:10])
        self.assertEqual(
            report["lines"], {"attempts": len(LINES), "foreign": 3000 - len(LINES), "damaged": 0, "newer": 0}
        )
        self.assertEqual(report["input_tokens"], sum(attempt["input_tokens"] for attempt in LINES))

    def test_an_attempt_counts_once_for_each_path_and_code(self):
        expected = Counter()
        for a in LINES:
            expected.update(
                {(a["contract"], re.sub(r"\d+", "*", e["path"]) or None, e["code"], e.get("rule")) for e in a["errors"]}
            )
        self.assertEqual(attempts_by(stats(LOG)["by_error"], "contract", "path", "code", "rule"), expected)

    def test_failures_repairs_and_calls(self):
        report = stats(LOG)
        self.assertEqual(
            attempts_by(report["by_failure"], "layer", "status", "fault"),
            Counter((a["layer"], a["status"], a.get("fault")) for a in LINES if failed(a)),
        )
        self.assertEqual(
            attempts_by(report["by_repair"], "repair"),
            Counter((r,) for a in LINES if repaired(a) for r in a["repairs"]),
        )
        needed = Counter(a["attempt"] for a in LINES if not failed(a))
        outcomes = Counter(a["outcome"] for a in LINES if failed(a) and "outcome" in a)
        self.assertEqual(
            report["calls"],
            {
                "total": needed.total() + outcomes.total(),
                "value_at_attempt": [needed[n] for n in range(1, 11)],
                "fallback": outcomes["fallback"],
                "failed": outcomes.total() - outcomes["fallback"],
            },
        )

    def test_the_form_of_the_file_does_not_matter(self):
        lines, clean = LOG.splitlines(), stats(LOG)
        forms = {
            "windows": "\ufeff" + "\r\n\r\n".join(lines),
            "shuffled": "\n".join(random.Random(1).sample(lines, len(lines))),
            "syslog": "".join(f"Mar  1 10:00:00 host app[7]: {text}\n" for text in lines),
            "wrapped": "".join(f'{{"level":"info","event":{text}}}\n' for text in lines),
            "sorted": "\n".join(json.dumps(json.loads(t), sort_keys=True) if t[0] == "{" else t for t in lines),
        }
        for name, text in forms.items():
            with self.subTest(name):
                self.assertEqual(stats(text), clean)
        halves = self.write("a.log", "\n".join(lines[:999])), self.write("b.log", "\n".join(lines[999:]))
        self.assertEqual(json.loads(proviso("stats", *halves, "--json").stdout), clean)


class OddLines(Case):
    def test_each_is_counted_and_passed_over(self):
        log = line() + line()[:40] + "\n" + line(attempt=-1) + line(status=3) + line(proviso_log=2, status=[])
        log += '{"msg":"proviso_log"}\n' + "x" * 700_000 + "\n" + line(later={"key": [1]})
        done = proviso("stats", "-", "--json", stdin=log)
        self.assertEqual(json.loads(done.stdout)["lines"], {"attempts": 2, "foreign": 2, "damaged": 3, "newer": 1})
        self.assertIn("<stdin>:2: passed over 3 lines", done.stderr)
        self.assertIn("<stdin>:5: passed over 1 line that is from a later release", done.stderr)

    def test_a_line_that_lacks_its_break_loses_no_other(self):
        for log, damaged in (line()[:30] + line() * 2, 1), ((line() * 2).replace("\n", "\r"), 0):
            self.assertEqual(stats(log)["lines"], {"attempts": 2, "foreign": 0, "damaged": damaged, "newer": 0})

    def test_a_file_that_is_no_log_is_an_error(self):
        self.assertIn("UTF-16", proviso("stats", "-", stdin=line().encode("utf-16"), status=(2,)).stderr)
        self.assertIn("cannot read", proviso("stats", self.folder, status=(2,)).stderr)

    def test_an_empty_log_is_not(self):
        self.assertEqual(stats("")["attempts"], 0)
        self.assertIn("No attempts", proviso("stats", "-", "--html", self.folder / "page.html").stdout)

    def test_groups_are_bounded_and_lose_no_count(self):
        groups = stats("".join(line(model=f"m{n}") for n in range(5100)))["by_model"]
        self.assertEqual((len(groups), groups[-1]["model"], groups[-1]["attempts"]), (5001, "(other)", 100))

    def test_periods_lengthen_and_lose_no_count(self):
        start = datetime(2027, 1, 4, tzinfo=UTC)
        for step, seconds in [(timedelta(seconds=10), 60), (timedelta(minutes=15), 3600), (timedelta(days=1), 604800)]:
            times = [f"{start + n * step:%Y-%m-%dT%H:%M:%S}.000Z" for n in range(100)]
            report = stats("".join(line(time=time) for time in [*times, None, "yesterday"]))
            self.assertEqual((report["period_seconds"], report["untimed"]), (seconds, 2))
            self.assertEqual(report["by_period"][0]["start"], "2027-01-04T00:00:00Z")
            self.assertEqual(sum(period["attempts"] for period in report["by_period"]), 100)

    def test_names_stay_text_on_a_terminal(self):
        text = proviso("stats", "-", stdin=line(model="小\x1b[31m\u202e" + "é" * 300)).stdout
        self.assertIn("小?[31m\ufffdé", text)

    def test_the_page_never_replaces_a_log(self):
        log = self.write("app.log", line())
        proviso("stats", log, "--html", self.folder / "." / "app.log", status=(2,))
        self.assertEqual(log.read_text(), line())


if __name__ == "__main__":
    unittest.main()
