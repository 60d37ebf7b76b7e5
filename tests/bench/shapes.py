"""Inputs unlike the six workloads, against simdjson. Arguments name the ones to run.

Where the rival has no code for a contract it only visits each value, and checks and stores nothing.
"""

import json
import sys
from random import Random
from statistics import geometric_mean

from harness import DATA, json_lines, proviso
from make_replies import WORDS, analysis, english, invoice
from track import CELLS, OUT, Track, build_rivals, table

SIZE = 2_000_000
NAMES = Random(0).sample([f"{first}_{second}" for first in WORDS[20:70] for second in WORDS[20:70]], 1000)
WIDE = {name: ["string", "integer", "boolean", "number"][index % 4] for index, name in enumerate(NAMES[:200])}
NODE = {"fields": {"label": "string", "weight": "integer", "children": {"list": "node"}}}
RULE = {
    "id": "adds_up",
    "expr": "math.abs(this.lines.map(l, double(l.quantity) * l.unit_price).sum() - this.total) < 0.01",
    "message": "must be the sum",
}
LINE = {"sku": "string", "description": "string", "quantity": "integer", "unit_price": "number", "tax_rate": "number"}


def scalar(rng, kind):
    if kind == "string":
        return english(rng, 5, 60)
    return {"integer": rng.randrange(10 ** rng.randint(1, 9)), "boolean": rng.random() < 0.5}.get(
        kind, rng.randrange(10**5) / 100
    )


def node(rng, depth):
    children = [
        node(rng, depth - 1 if index == 0 else min(depth - 1, 1)) for index in range(rng.randint(1, 2) if depth else 0)
    ]
    return {"label": rng.choice(WORDS), "weight": rng.randrange(1000), "children": children}


def summed(rng):
    return {key: value for key, value in invoice(rng).items() if key in ("lines", "total")}


# name: (what it is, its contract or None for one of the six, a reply)
SHAPES = {
    "wide": (
        "an object of 200 fields",
        {"fields": WIDE},
        lambda rng: json.dumps({k: scalar(rng, t) for k, t in WIDE.items()}),
    ),
    "labels": (
        "an enum of 1,000 values",
        {"fields": {"labels": {"list": {"enum": NAMES}}}},
        lambda rng: json.dumps({"labels": rng.choices(NAMES, k=rng.randint(1, 40))}),
    ),
    "tree": (
        "recursion 60 levels deep",
        {"types": {"node": NODE}, "type": "node"},
        lambda rng: json.dumps(node(rng, 29)),
    ),
    "prices": (
        "a map",
        {"map": "number"},
        lambda rng: json.dumps({name: scalar(rng, "number") for name in rng.sample(NAMES, rng.randint(1, 100))}),
    ),
    "vector": (
        "17-digit doubles",
        {"fields": {"vector": {"list": "number"}}},
        lambda rng: json.dumps({"vector": [rng.gauss(0, 1) for _ in range(256)]}),
    ),
    "analysis": ("`\\u`-escaped Chinese and English", None, lambda rng: json.dumps(analysis(rng))),
    "invoice": ("indented with tabs", None, lambda rng: json.dumps(invoice(rng), indent="\t")),
    "choosy": (
        "unknown keys passed over",
        {"fields": {"id": "string", "total": "number"}, "unknown": "ignore"},
        lambda rng: json.dumps(invoice(rng)),
    ),
    "opaque": ("`type: json`", {"type": "json"}, lambda rng: json.dumps(invoice(rng))),
    "ruled": (
        "a rule that sums a list",
        {"fields": {"lines": {"list": {"fields": LINE}}, "total": "number"}, "rules": [RULE]},
        lambda rng: json.dumps(summed(rng)),
    ),
}


def replies_from(make):
    rng, replies, size = Random(1), [], 0
    while size < SIZE:
        replies.append(make(rng))
        size += len(replies[-1])
    return replies


def contract_file(name):
    if not SHAPES[name][1]:
        return next(path for path in CELLS if path.stem == name)
    path = OUT / f"{name}.yaml"
    path.write_text(json.dumps({"contract": name, "version": "1.0.0", **SHAPES[name][1]}))
    return path


def tool_rows(rivals):
    """A seeded sample of real tools' schemas, with the replies that `proviso example` makes for them."""
    paths = []
    tools = [row for file in sorted((DATA / "tool_schemas").glob("*.jsonl")) for row in json_lines(file.read_text())]
    source = OUT / "tool.json"
    for index, tool in enumerate(Random(1).sample([row for row in tools if row["schema"].get("properties")], 12)):
        source.write_text(json.dumps(tool["schema"]))
        paths.append(OUT / f"tool{index}.yaml")
        paths[-1].write_text(proviso("import", source, "--name", paths[-1].stem).stdout)
    track, results = Track("tools", paths), []
    for path in paths:
        lines = proviso("example", path, "--count", 4000).stdout.split("\n")
        results.append(track.race(path.stem, [line for line in lines if 0 < len(line) < 2000], rivals))
    ratios = [result["simdjson"] / result["proviso"] for result in results]
    against_cjson = geometric_mean(result["cjson"] / result["proviso"] for result in results)
    return [[f"12 real tool schemas (the worst: {min(ratios):.2f})", geometric_mean(ratios), against_cjson]]


def main(names):
    rivals, rows = build_rivals(), []
    track = Track("shapes", [contract_file(name) for name in SHAPES])
    for name in SHAPES.keys() & names if names else SHAPES:
        result = track.race(name, replies_from(SHAPES[name][2]), rivals)
        assert result["accepted"] == result["replies"]
        rows.append([SHAPES[name][0], result["simdjson"] / result["proviso"], result["cjson"] / result["proviso"]])
    if DATA and (not names or "tools" in names):
        rows += tool_rows(rivals)
    table(["input", "times simdjson", "times cJSON"], rows)


if __name__ == "__main__":
    main(sys.argv[1:])
