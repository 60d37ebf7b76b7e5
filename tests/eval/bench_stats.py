"""Races `proviso stats` against jq on one log, and checks that they count alike: bench_stats.py PROVISO LINES."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from make_log import make_log

DISTINCT_LINES = 100_000


def measure(command, block, copies):
    """Pipe the log to the command. Return its JSON, CPU seconds and peak memory in MB."""
    with tempfile.NamedTemporaryFile("r") as usage:
        timed = ["/usr/bin/time", "-o", usage.name, "-f", "%U %S %M", *command]
        with subprocess.Popen(timed, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            for _ in range(copies):
                process.stdin.write(block)
            output, _ = process.communicate()
        assert process.returncode == 0, command
        user, system, kilobytes = map(float, usage.read().split())
    return json.loads(output), user + system, kilobytes / 1024


def as_jq_counts(report):
    def label(group, keys):
        return " ".join(group[key] or "" for key in keys)

    counts = {key: report[key] for key in ("input_tokens", "output_tokens")}
    for period in report["by_period"]:
        period["day"] = period["start"][:10]
    for table, groups, keys in [
        ("contract", "by_contract", ("contract", "version")),
        ("prompt", "by_prompt", ("contract", "prompt_version")),
        ("model", "by_model", ("model",)),
        ("day", "by_period", ("day",)),
        ("error", "by_error", ("contract", "path", "code", "rule")),
        ("repair", "by_repair", ("repair",)),
        ("failure", "by_failure", ("layer", "status", "fault")),
    ]:
        counts[table] = {label(group, keys): group["attempts"] for group in report[groups]}
        for rate in {"failed", "repaired"} & report[groups][0].keys():
            counts[f"{table} {rate}"] = {label(group, keys): group[rate]["count"] for group in report[groups]}
    calls = report["calls"]
    counts["calls"] = {str(n): count for n, count in enumerate(calls["value_at_attempt"], 1) if count}
    counts["calls"] |= {"fallback": calls["fallback"], "failed": calls["failed"]}
    return counts


def main(proviso, lines):
    block, copies = make_log(DISTINCT_LINES).encode(), max(1, int(lines) // DISTINCT_LINES)
    stats = [proviso, "stats", "--json", "-"]
    runs = {
        "proviso stats": measure(stats, block, copies),
        "jq, the same counts": measure(["jq", "-nR", "-f", Path(__file__).with_name("counts.jq")], block, copies),
        "jq, only parsing": measure(["jq", "-nR", "[inputs | fromjson? | empty]"], block, copies),
    }
    ours, our_time, _ = runs["proviso stats"]
    assert as_jq_counts(ours) == runs["jq, the same counts"][0], "the counts differ"
    print(f"{copies * DISTINCT_LINES:,} lines, {copies * len(block) / 1e6:,.0f} MB")
    for name, (_, seconds, memory) in runs.items():
        print(f"{name:20} {seconds:8.2f} s CPU {seconds / our_time:6.1f}x {memory:6.1f} MB")
    print(f"proviso stats on {DISTINCT_LINES:,} lines: {measure(stats, block, 1)[2]:.1f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
