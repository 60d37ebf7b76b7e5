"""The example service, with several requests in flight."""

import json
import os
import signal
import sqlite3
import subprocess
import threading
import unittest
from contextlib import closing

from docs import sample
from harness import ROOT, Case, json_lines, run
from scripted_server import STALL, ScriptedServer, chat, error

RECOMMEND = os.environ["RECOMMEND"]


def picks(*skus):
    return chat(json.dumps({"picks": [{"sku": sku, "reason": "It suits."} for sku in skus]}))


def model(request):
    _, asked, *retry = [message["content"].strip() for message in request.body["messages"]]
    if retry and "SB-110 is sold out" in retry[1]:
        return picks("SB-120")
    return {
        "tent": picks("TN-200"),
        "cooking": picks("ST-300", "XX-999", "not a sku"),
        "winter": picks("SB-110"),
        "nonsense": chat("No idea."),
        "busy": error(429, {"retry-after-ms": "1"}),
    }[asked]


EXPECTED = {
    "tent": ("ok", "ok", ["TN-200"]),
    "cooking": ("partial", "partial", ["ST-300"]),
    "winter": ("ok", "ok", ["SB-120"]),
    "nonsense": ("fallback", "no_json", ["GC-001"]),
    "busy": ("fallback", "transport", ["GC-001"]),
}


def summary(answer):
    return answer["status"], answer["cause"], [pick["sku"] for pick in answer["answer"]["picks"]]


class Recommend(Case):
    def setUp(self):
        super().setUp()
        self.shop = self.folder / "shop.db"
        with closing(sqlite3.connect(self.shop)) as database:
            database.executescript((ROOT / "examples/recommend/shop.sql").read_text())

    def test_every_way_to_end(self):
        requests, together = list(EXPECTED) * 8, threading.Barrier(4, timeout=30)

        def once_all_threads_ask(request):
            together.wait()
            return model(request)

        with ScriptedServer(*[once_all_threads_ask] * 4, model) as server:
            done = run(RECOMMEND, self.shop, server.url, "small", stdin="\n".join(requests))
        answers = sorted(json_lines(done.stdout), key=lambda answer: answer["line"])
        self.assertEqual([summary(answer) for answer in answers], [EXPECTED[request] for request in requests])
        log = json_lines(done.stderr)
        self.assertEqual(len(log), 8 * (1 + 1 + 2 + 3 + 3))
        self.assertIn(
            {"path": "picks[1].*", "code": "check", "rule": "in_stock"}, [e for line in log for e in line["errors"]]
        )
        self.assertNotIn("XX-999", done.stderr)

    def test_the_manual_quotes_it(self):
        source = (ROOT / "examples/recommend/main.c").read_text()
        for words in ["recommendation_ask", "pv_log("]:
            self.assertIn(" ".join(sample("asking.md", words).split()), " ".join(source.split()))

    def test_a_locked_database_is_not_the_models_fault(self):
        with closing(sqlite3.connect(self.shop, check_same_thread=False)) as database:

            def lock_and_answer(request):
                database.execute("BEGIN EXCLUSIVE")
                return model(request)

            with ScriptedServer(lock_and_answer) as server:
                done = run(RECOMMEND, self.shop, server.url, "small", stdin="tent")
        self.assertEqual(summary(json.loads(done.stdout)), ("fallback", "unavailable", ["GC-001"]))
        self.assertEqual(len(server.requests), 1)

    def test_one_flag_cancels_every_thread(self):
        together = threading.Barrier(5, timeout=30)

        def stall(request):
            together.wait()
            return STALL

        with ScriptedServer(stall) as server, self.write("requests", "tent\n" * 9).open() as requests:
            command = [RECOMMEND, self.shop, server.url, "small"]
            with subprocess.Popen(command, stdin=requests, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
                together.wait()
                process.send_signal(signal.SIGINT)
                output, log = process.communicate(timeout=30)
        self.assertEqual(process.returncode, 0, log)
        self.assertEqual([answer["status"] for answer in json_lines(output.decode())], ["cancelled"] * 4)


if __name__ == "__main__":
    unittest.main()
