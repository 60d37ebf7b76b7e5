"""Live runs against a scripted model on loopback: recording, resuming, and being killed."""

import contextlib
import json
import os
import pty
import random
import resource
import signal
import subprocess
import threading
import time
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from harness import PROVISO, json_lines, proviso
from suites import SuiteCase, fraction


def completion(text, finish="stop"):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 10, "completion_tokens": 3}}


def right_answer(question, _retry):
    return completion(f'{{"id": {question}}}')


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        question = messages[1]["content"].split()[0]
        self.server.instructions = messages[0]["content"]
        self.server.asked.append(int(question))
        status, body = self.server.answer(question, len(messages) > 2)
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class Model(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.asked, self.answer = [], right_answer

    def handle_error(self, *_):
        """A client that was killed leaves half a request."""

    def questions(self):
        """What was asked since the last call."""
        asked, self.asked = self.asked, []
        return sorted(asked)


class Live(SuiteCase):
    def setUp(self):
        super().setUp()
        self.file = self.folder / "run.jsonl"
        self.serve_new_model()

    def serve_new_model(self):
        self.model = Model()
        threading.Thread(target=self.model.serve_forever, args=(0.01,), daemon=True).start()
        self.addCleanup(self.model.server_close)
        self.addCleanup(self.model.shutdown)
        self.live = ["--url", f"http://127.0.0.1:{self.model.server_port}/v1", "--model", "m", "--record", self.file]

    def numbers(self, count, **keys):
        """Case n asks for the id 100 + n."""
        return self.suite(*[{"input": str(100 + n), "expect": {"id": 100 + n}} for n in range(count)], **keys)

    def start(self, suite, *options, **streams):
        command = [str(word) for word in (PROVISO, "eval", suite, *self.live, *options)]
        process = subprocess.Popen(command, **{"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **streams})
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def saved(self):
        whole_lines = self.file.read_text().rpartition("\n")[0] if self.file.exists() else ""
        return [100 + int(take["case"]) for take in json_lines(whole_lines)]

    def test_a_replay_gives_what_the_live_run_gave(self):
        self.model.answer = lambda question, retry: {
            "100": right_answer(question, retry),
            "101": completion('{"id": 101}' if retry else '{"id": "x"}'),
            "102": completion('{"id": 102}', "length"),
            "103": completion("", "content_filter"),
            "104": completion('\t"请" \\frac {"id": 5}'),
        }[question]
        suite, log = self.numbers(5, prompt="Find the id.", prompt_version="v1"), self.folder / "log"
        live = self.evaluate(suite, *self.live, "--attempts", 2, "--repeat", 2, "--jobs", 3, "--log", log)
        self.assertEqual(live["run"]["failures"], {"truncated": 2, "refused": 2, "expectation": 2})
        self.assertEqual(fraction(live["run"]["rates"]["first_try"]), (4, 10))
        self.assertEqual((live["run"]["attempts"], live["run"]["input_tokens"]), (14, 140))
        self.assertEqual(live["cases"][2]["trials"][0]["errors"][0]["offset"], len('{"id": 102}'))
        self.assertTrue(self.model.instructions.startswith("Find the id."))
        self.assertEqual(self.evaluate(suite, "--replay", self.file), live)
        logged = json.loads(proviso("stats", log, "--json").stdout)
        self.assertEqual((logged["attempts"], logged["calls"]["total"]), (14, 10))
        self.assertEqual(logged["by_prompt"][0]["prompt_version"], "v1")

    def test_a_fallback_is_no_pass(self):
        contract = self.write("c.yaml", "contract: c\nversion: 1.0.0\nfields: {id: integer}\nfallback: {id: 100}\n")
        self.model.answer = lambda *_: completion("No.")
        self.assertEqual(
            self.evaluate(self.numbers(1, contract=contract), *self.live)["run"]["failures"], {"no_json": 1}
        )

    def test_jobs_run_at_once(self):
        together = threading.Barrier(4, timeout=20)
        self.model.answer = lambda *asked: together.wait() is not None and right_answer(*asked)
        self.assertTrue(self.evaluate(self.numbers(8), *self.live, "--jobs", 4)["passed"])

    def test_a_kill_at_any_moment_loses_no_finished_case(self):
        """A worker asks again only once its last answer is saved, so only one for each worker may be missing."""
        rng, suite, jobs = random.Random(7), self.numbers(120), 3
        for _ in range(12):
            self.serve_new_model()
            before, requests, process = self.saved(), rng.randrange(6), self.start(suite, "--jobs", jobs)
            while len(self.model.asked) < requests and process.poll() is None:
                time.sleep(0.0005)
            time.sleep(rng.random() / 300)
            process.kill()
            process.wait()
            questions, after = set(self.model.questions()), self.saved()
            self.assertEqual(after[: len(before)], before)
            self.assertFalse(questions & set(before))
            self.assertLessEqual(len(questions - set(after)), jobs)
        self.assertTrue(self.evaluate(suite, *self.live)["passed"])
        self.assertEqual(sorted(self.saved()), list(range(100, 220)))

    def stop_during_third_case(self, number):
        arrived, released = threading.Event(), threading.Event()

        def answer(question, retry):
            if question == "102":
                arrived.set()
                released.wait(20)
            return right_answer(question, retry)

        self.model.answer, suite = answer, self.numbers(4)
        process = self.start(suite)
        self.assertTrue(arrived.wait(20))
        self.assertIn("another run is recording", self.refusal(suite, *self.live))
        process.send_signal(number)
        status = process.wait(20)
        released.set()
        self.assertEqual((self.saved(), self.model.questions()), ([100, 101], [100, 101, 102]))
        self.assertTrue(self.evaluate(suite, *self.live)["passed"])
        self.assertEqual(self.model.questions(), [102, 103])
        return status

    def test_a_killed_run_resumes(self):
        self.assertEqual(self.stop_during_third_case(signal.SIGKILL), -signal.SIGKILL)

    def test_an_interrupted_run_resumes(self):
        self.assertEqual(self.stop_during_third_case(signal.SIGINT), 2)

    def test_a_line_may_be_torn_anywhere(self):
        suite = self.numbers(2)
        self.evaluate(suite, *self.live)
        first, second = self.file.read_bytes().splitlines(keepends=True)
        for length in range(len(second)):
            self.file.write_bytes(first + second[:length])
            passed = self.evaluate(suite, "--replay", self.file)["run"]["rates"]["expectations"]["count"]
            self.assertEqual(passed, 1 + (length == len(second) - 1), second[:length])
        for length, asked in (1, [101]), (len(second) - 9, [101]), (len(second) - 1, []):
            self.file.write_bytes(first + second[:length])
            self.model.questions()
            self.evaluate(suite, *self.live)
            self.assertEqual((self.saved(), self.model.questions()), ([100, 101], asked))

    def test_a_full_disk_stops_the_run_and_keeps_whole_lines(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        said = proviso("eval", self.numbers(9), *self.live, status=(2,), preexec_fn=limit_files).stderr
        whole_lines = len(json_lines(self.file.read_text()))
        self.assertRegex(said, f"cannot write .* {whole_lines} of 9 answers are in")

    def test_resuming_asks_only_what_changed_or_never_came(self):
        down = 500, {"error": {"message": "down"}}
        self.model.answer = lambda question, retry: down if question == "101" else right_answer(question, retry)
        live = [*self.live, "--attempts", 1]
        self.assertEqual(self.evaluate(self.numbers(3), *live)["run"]["failures"], {"transport": 1})
        self.model.answer = right_answer
        self.model.questions()
        report = self.evaluate(self.suite({"input": "100"}, {"input": "101"}, {"input": "7"}, {"input": "8"}), *live)
        self.assertEqual((report["passed"], self.model.questions()), (True, [7, 8, 101]))

    def test_two_runs_are_never_mixed(self):
        self.evaluate(self.numbers(1), *self.live)
        before = self.file.read_bytes()
        self.assertIn("with another prompt", self.refusal(self.numbers(2, prompt="New."), *self.live))
        self.assertIn("with another model", self.refusal(self.numbers(2), *self.live, "--model", "other"))
        self.assertIn("with other options", self.refusal(self.numbers(2), *self.live, "--mode", "json"))
        self.assertIn("name another file", self.refusal(self.numbers(2), *self.live, "--baseline", self.file))
        self.assertEqual(self.file.read_bytes(), before)
        for text in b"my notes", before.replace(b"\n", b"\r") * 2, before.rstrip() + b",":
            self.file.write_bytes(text)
            self.refusal(self.numbers(2), *self.live)
            self.assertEqual(self.file.read_bytes(), text)

    def test_a_wrong_key_stops_the_run(self):
        self.model.answer = lambda *_: (401, {"error": {"message": "bad key"}})
        self.assertRegex(self.refusal(self.numbers(5), *self.live), "cannot ask the model.*HTTP 401: bad key")
        self.assertEqual((self.model.questions(), self.saved()), ([100], []))

    def test_nothing_is_sent_for_a_bad_suite_or_baseline(self):
        self.refusal(self.suite({}, {"expect": {"di": 1}}), *self.live)
        self.refusal(self.numbers(1), *self.live, "--baseline", self.folder / "gone")
        self.assertEqual(self.model.questions(), [])

    def test_a_sensitive_recording_is_private(self):
        contract = self.write("c.yaml", "contract: c\nversion: 1.0.0\nfields: {id: {type: integer, sensitive: true}}\n")
        self.evaluate(self.numbers(1, contract=contract), *self.live)
        self.assertEqual(self.file.stat().st_mode & 0o077, 0)

    def test_a_terminal_gets_a_progress_bar(self):
        screen, terminal = pty.openpty()
        self.start(self.numbers(2), stderr=terminal)
        os.close(terminal)
        shown = b""
        with open(screen, "rb", buffering=0) as reader, contextlib.suppress(OSError):
            while piece := reader.read(4096):
                shown += piece
        self.assertIn("█" * 15 + "·" * 15 + " 1/2, 0 failed", shown.decode())


if __name__ == "__main__":
    unittest.main()
