"""Asks the llama.cpp server at $LLAMA_URL to triage tickets, and prints what each way of asking gave and cost."""

import json
import os
import sys
from collections import Counter
from pathlib import Path

from docs import sample
from harness import BUILD, ROOT, proviso, run

CONTRACT = ROOT / "examples/triage/ticket.yaml"
TICKETS = (Path(__file__).parent / "tickets.txt").read_text().splitlines()


def ask(ticket, seed, *options):
    server = ["--provider", "llama.cpp", "--url", os.environ["LLAMA_URL"], "--model", "smollm2", "--timeout", "600"]
    task = ["--prompt", "Triage this support ticket.", "--max-tokens", "150", "--settings", json.dumps({"seed": seed})]
    return json.loads(proviso("ask", CONTRACT, *server, *task, "--json", *options, stdin=ticket, status=(0, 1)).stdout)


def print_row(label, calls):
    """Each call is a list of attempts."""
    valid = sum(call[-1]["status"] == "ok" for call in calls)
    inputs, outputs = (sum(each[key] for call in calls for each in call) for key in ("input_tokens", "output_tokens"))
    failures = Counter(call[-1]["status"] for call in calls if call[-1]["status"] != "ok").most_common()
    cells = [label, f"{valid} of {len(calls)}", f"{inputs / len(calls):.0f}", f"{outputs / len(calls):.0f}"]
    print("|", " | ".join([*cells, ", ".join(f"{count} {status}" for status, count in failures)]), "|", flush=True)
    assert inputs and outputs and not any("fault" in each for call in calls for each in call), calls


def check_the_wire():
    environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}
    assert "summary" in json.loads(run("sh", "-c", sample("asking.md", "LLAMA_URL"), cwd=ROOT, env=environment).stdout)
    greedy = ["--settings", '{"temperature": 0, "cache_prompt": false}', "--attempts", "1"]
    whole, streamed = ask(TICKETS[0], 0, *greedy), ask(TICKETS[0], 0, *greedy, "--stream")
    assert whole["status"] == "ok" and whole["value"] == streamed["value"], (whole, streamed)
    assert whole["attempts"][0]["output_tokens"] == streamed["attempts"][0]["output_tokens"] > 0
    assert ask(TICKETS[0], 0, *greedy, "--max-tokens", "5")["status"] == "truncated"
    assert [each["status"] for each in ask("word " * 5000, 0)["attempts"]] == ["context_overflow"]


def main():
    check_the_wire()
    seeds, tickets = (3, TICKETS) if "--all" in sys.argv else (1, TICKETS[:1])
    cases = list(enumerate(tickets * seeds, 1))
    print("| asked with | valid | input tokens a call | output tokens a call | the rest |\n|---|---|---|---|---|")
    for mode in ["prompt", "grammar"]:
        calls = [ask(ticket, seed, "--mode", mode)["attempts"] for seed, ticket in cases]
        print_row(f"{mode}, no retry", [call[:1] for call in calls])
        print_row(f"{mode}, with feedback", calls)
    # The server passes over a grammar that it cannot read, so a reply that needed repair would give that away.
    assert not any(each["repairs"] or each["status"] in ("no_json", "syntax") for call in calls for each in call), calls


if __name__ == "__main__":
    main()
