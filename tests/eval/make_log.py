"""Writes a synthetic log, for tests and the benchmark: make_log.py LINES [SEED] > FILE.

It spans four weeks. Halfway through, prompt v8 starts to replace v7, and fails more often.
"""

import json
import random
import sys
from datetime import UTC, datetime, timedelta

START = datetime(2027, 3, 1, tzinfo=UTC)
CONTRACTS = [("ticket", "1.0.0"), ("ticket", "1.1.0"), ("invoice", "2.0.0")]
MODELS = {"small": 1.5, "large": 0.6}
REPAIRS = ["trailing_comma", "raw_control", "raw_control", "string_to_number", "enum_case"]
PATHS = {"ticket": ["confidence", "confidence", "priority", "summary"], "invoice": ["total", "lines[{}].sku"]}
FOREIGN = ["GET /health 200", '{"level":"info","msg":"listening","status":"ok"}']


def failure(rng, contract):
    kind = rng.random()
    if kind < 0.1:
        return {"layer": "transport", "status": "transport", "errors": [], "fault": "rate_limit"}
    if kind < 0.3:
        status = rng.choice(["no_json", "truncated"])
        return {"layer": "format", "status": status, "errors": [{"path": "", "code": status}]}
    if kind < 0.5 and contract == "invoice":
        return {"layer": "rules", "status": "rule", "errors": [{"path": "total", "code": "rule", "rule": "adds_up"}]}
    errors = [
        {"path": rng.choice(PATHS[contract]).format(rng.randrange(30)), "code": rng.choice(["missing", "wrong_type"])}
        for _ in range(rng.choice([1, 1, 2, 3]))
    ]
    return {"layer": "schema", "status": "schema", "errors": errors}


def call(rng, progress):
    contract, version = rng.choice(CONTRACTS)
    prompt = "v8" if contract == "ticket" and rng.random() < (progress - 0.5) * 5 else "v7"
    model = rng.choice(list(MODELS))
    time = (START + timedelta(days=28 * progress)).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    for attempt in (1, 2, 3):
        fails = rng.random() < MODELS[model] * (0.16 if prompt == "v8" else 0.05) + (attempt > 1) * 0.3
        line = {"proviso_log": 1, "time": time, "contract": contract, "version": version, "prompt_version": prompt}
        line |= {"model": model, "attempt": attempt, "layer": None, "status": "ok", "errors": []}
        line["repairs"] = [rng.choice(REPAIRS)] if rng.random() < 0.09 else []
        line |= {"length": rng.randrange(60, 900), "digest": f"{rng.getrandbits(64):016x}", "ms": rng.randrange(3000)}
        line |= {"input_tokens": rng.randrange(200, 900), "output_tokens": rng.randrange(20, 200), "http": 200}
        if fails:
            line |= failure(rng, contract)
        if not fails or attempt == 3:
            line["outcome"] = "fallback" if fails and contract == "ticket" else line["status"]
        yield json.dumps(line, separators=(",", ":"))
        if not fails:
            return


def make_log(count, seed=1):
    rng, lines = random.Random(seed), []
    while len(lines) < count:
        lines += [rng.choice(FOREIGN)] if rng.random() < 0.02 else call(rng, len(lines) / count)
    return "".join(line + "\n" for line in lines[:count])


if __name__ == "__main__":
    sys.stdout.write(make_log(*map(int, sys.argv[1:])))
