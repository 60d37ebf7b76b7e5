"""The command line and the build: `check --jsonl` against Pydantic, compiling contracts, and building their C."""

import json
import os
import subprocess
import sys
from random import Random

from harness import PROVISO, proviso
from make_replies import WORKLOADS, render
from track import CELLS, OUT, table

PYDANTIC = """
import json, sys
from datetime import date
from typing import Literal
from pydantic import BaseModel, ConfigDict, Field

class Model(BaseModel):
    model_config = ConfigDict(extra="forbid")

class ticket(Model):
    category: Literal["bug", "question", "request"]
    priority: Literal["low", "medium", "high"]
    summary: str = Field(min_length=1, max_length=200)
    confidence: float = Field(ge=0, le=1)

class Line(Model):
    sku: str = Field(min_length=1, max_length=24)
    description: str = Field(min_length=1, max_length=120)
    quantity: int = Field(ge=1, le=10000)
    unit_price: float = Field(ge=0)
    tax_rate: float = Field(ge=0, le=1)

class Vendor(Model):
    name: str = Field(min_length=1, max_length=200)
    country: str = Field(min_length=2, max_length=2)

class invoice(Model):
    id: str = Field(pattern="^INV-[0-9]{6}$")
    issued: date
    vendor: Vendor
    currency: Literal["USD", "EUR", "GBP", "JPY"]
    lines: list[Line] = Field(min_length=1, max_length=60)
    total: float = Field(ge=0)

model = globals()[sys.argv[1]]
for line in open(sys.argv[2], "rb"):
    sys.stdout.write(model.model_validate_json(json.loads(line)).model_dump_json() + "\\n")
"""


def seconds(*command, runs=5):
    """The least CPU time of several runs, start-up and child processes included."""
    times = []
    for _ in range(runs):
        process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        assert status == 0, command
        times.append(usage.ru_utime + usage.ru_stime)
    return min(times)


def check_row(name, count):
    rng, path = Random(1), OUT / "replies.jsonl"
    path.write_text("".join(json.dumps(render(WORKLOADS[name](rng), "pretty", rng)) + "\n" for _ in range(count)))
    ours = seconds(PROVISO, "check", next(cell for cell in CELLS if cell.stem == name), "--jsonl", "--json", path)
    peer = seconds(sys.executable, "-c", PYDANTIC, name, path, runs=3)
    return [f"{count:,} of `{name}`", f"{ours * 1000:.0f}", peer / ours]


def contract_of(count):
    """Objects of 20 fields, so that some get code of their own and the rest do not."""
    kinds = [{"type": "string", "max_length": 80}, {"type": "integer", "min": 0}, {"enum": ["a", "b", "c"]}, "number"]
    sizes = [20] * (count // 20)
    parts = {f"part{i}": {"fields": {f"field{j}": kinds[j % 4] for j in range(size)}} for i, size in enumerate(sizes)}
    path = OUT / f"fields{count}.yaml"
    path.write_text(json.dumps({"contract": path.stem, "version": "1.0.0", "fields": parts}))
    return path


def build_row(label, contract):
    folder = OUT / "built"
    proviso("runtime", "-o", folder)
    compiling = seconds(PROVISO, "compile", contract, "-o", folder, runs=3)
    building = seconds("cc", "-O2", "-c", folder / f"{contract.stem}.pv.c", "-o", os.devnull, runs=1)
    return [label, f"{compiling * 1000:,.1f}", building]


def main():
    OUT.mkdir(exist_ok=True)
    table(
        ["`check --jsonl --json`", "ms", "times Pydantic"], [check_row("ticket", 100_000), check_row("invoice", 4_000)]
    )
    rows = [build_row(f"`{cell.stem}`", cell) for cell in CELLS if cell.stem in ("ticket", "invoice")]
    rows += [build_row(f"{count:,} fields", contract_of(count)) for count in (100, 1000, 10_000)]
    rows.append(
        ["the runtime, once", "", seconds("cc", "-O2", "-c", OUT / "built/proviso.c", "-o", os.devnull, runs=1)]
    )
    table(["contract", "`proviso compile`, ms", "`cc -O2`, s"], rows)


if __name__ == "__main__":
    main()
