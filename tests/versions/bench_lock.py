"""Times `proviso lock --check` on 1,000 versions, `proviso diff` on large contracts, and upgrades."""

import json
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

PROVISO = sys.argv[1]
SHARED = "types:\n  money: {fields: {cents: {type: integer, min: 0}, currency: {enum: [EUR, USD, GBP]}}}\n"
TYPES = [
    "{type: string, max_length: %d}",
    "{type: integer, min: 0, max: %d}",
    "{type: number, min: 0, max: %d}",
    "{list: {type: string, max_length: 40}, max_items: %d}",
    "{type: string, pattern: '^[A-Z]{2}-[0-9]{1,%d}$'}",
    "{list: {fields: {price: money, day: {type: string, format: date}}}, max_items: %d}",
    "{fields: {to: {type: string, format: email}, subject: {type: string, max_length: %d}}}",
    "{enum: [low, medium, high], description: Revision %d}",
]


def seconds(*arguments, runs=3):
    """The least CPU time of a command."""
    times = []
    for _ in range(runs):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([PROVISO, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times)


def write_contract(path, name, version, fields, upgrades=""):
    lines = "".join(f"  {key}: {kind % size}\n" for key, (kind, size) in fields.items())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"contract: {name}\nversion: {version}\nimport: [../shared.yaml]\nfields:\n{lines}{upgrades}")


def write_history(folder, name, count, chance):
    """Each version widens a field, every fifth renames one too, and each upgrades the one before."""
    fields = {f"field_{i}": (chance.choice(TYPES), 8) for i in range(15)}
    upgrades = ""
    for i in range(count):
        version = f"{i // 5 + 1}.{i % 5}.0"
        write_contract(folder / name / f"{version}.yaml", name, version, fields, upgrades)
        key = chance.choice(list(fields))
        fields[key] = (fields[key][0], fields[key][1] + 1)
        upgrades = f"upgrades:\n  - from: {version}.yaml\n"
        if i % 5 == 4:
            fields[f"renamed_{i}"] = fields.pop(key)
            upgrades += f"    rename: {{{key}: renamed_{i}}}\n"


def time_lock(folder, contracts, versions):
    chance = random.Random(1)
    for i in range(contracts):
        write_history(folder, f"contract_{i}", versions, chance)
    (folder / "shared.yaml").write_text(SHARED)
    seconds("lock", folder, runs=1)
    print(f"lock --check, {contracts} x {versions} versions of 15 fields: {seconds('lock', '--check', folder):.2f} s")


def time_diff(folder, count):
    fields = {f"field_{i}": (TYPES[i % 4], 8) for i in range(count)}
    write_contract(folder / "wide" / "old.yaml", "wide", "1.0.0", fields)
    fields.update({f"field_{i}": (TYPES[i % 4], 9) for i in range(10)})
    write_contract(folder / "wide" / "new.yaml", "wide", "1.1.0", fields)
    took = seconds("diff", folder / "wide" / "old.yaml", folder / "wide" / "new.yaml")
    print(f"diff, 10 changes among {count:,} fields: {took * 1000:.0f} ms")


def time_upgrades(folder, count=50_000):
    invoices = Path(__file__).resolve().parents[2] / "examples/repository/contracts/invoice"
    reply = {"number": "INV-000001", "status": "unpaid", "lines": [{"article": "A-7", "price": 950}] * 5}
    replies = folder / "replies.jsonl"
    replies.write_text((json.dumps(json.dumps(reply)) + "\n") * count)
    for steps, version in enumerate(("1.0.0", "1.1.0", "2.0.0")):
        took = seconds("check", invoices / f"{version}.yaml", "--from", "1.0.0", "--jsonl", "-q", replies)
        print(f"check --from, {steps} upgrades of a {len(json.dumps(reply))}-byte reply: {took / count * 1e6:.1f} µs")


with tempfile.TemporaryDirectory() as scratch:
    time_lock(Path(scratch) / "many", 100, 10)
    time_lock(Path(scratch) / "long", 1, 1000)
    for size in (100, 1_000, 10_000):
        time_diff(Path(scratch) / "many", size)
    time_upgrades(Path(scratch))
