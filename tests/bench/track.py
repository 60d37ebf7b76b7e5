"""Builds the racing program and its rivals, and runs it on a list of replies."""

import hashlib
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import BUILD, proviso, run

HERE = Path(__file__).parent
OUT = BUILD / "bench"
CELLS = [HERE / f"{name}.yaml" for name in ("ticket", "tool_call", "analysis", "invoice", "code_edit", "catalog")]
SOLUTION = HERE.parent / "replies/contracts/solution.yaml"


def compile_unless_done(command, output, *inputs):
    digest = hashlib.sha256(repr(command).encode() + b"".join(Path(path).read_bytes() for path in inputs)).hexdigest()
    stamp = output.with_suffix(".digest")
    if not stamp.exists() or stamp.read_text() != digest:
        run(*command, "-o", output)
        stamp.write_text(digest)


class Track:
    """Proviso is built as a user would build it, and the rivals as an expert would."""

    def __init__(self, name, contracts):
        self.folder = OUT / name
        self.program = self.folder / "race"
        proviso("runtime", "-o", self.folder)
        proviso("compile", *contracts, "-o", self.folder)
        proviso("compile", *contracts, "-o", self.folder, "--optimize", "size", "--prefix", "engine_")
        compiler = [os.environ.get("CC", "cc"), "-O2", f"-I{self.folder}"]
        sources = [self.folder / "proviso.c", *self.folder.glob("*.pv.c"), HERE / "race.c"]
        objects = [self.folder / f"{source.stem}.o" for source in sources]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            jobs = [
                pool.submit(compile_unless_done, [*compiler, "-c", source], output, source, self.folder / "proviso.h")
                for source, output in zip(sources, objects, strict=True)
            ]
        for job in jobs:
            job.result()
        run(*compiler, "-rdynamic", *objects, "-lcjson", "-o", self.program)

    def race(self, workload, replies, rivals=(), writers=False):
        path = self.folder / "replies"
        path.write_bytes(b"".join(reply.encode() + b"\0" for reply in replies))
        environment = {**os.environ, **({"RACE_WRITERS": "1"} if writers else {})}
        result = json.loads(run(self.program, workload, path, *rivals, env=environment).stdout)
        result = {Path(name).stem: figure for name, figure in result.items()}
        if rivals:
            result["simdjson"] = min(result["simdjson_gcc"], result["simdjson_clang"])
        return result


def build_rivals():
    headers = OUT / "rivals"
    proviso("runtime", "-o", headers)
    proviso("compile", *CELLS, SOLUTION, "-o", headers)
    peer = Path(os.environ["SIMDJSON"])
    flags = [
        "-std=c++17",
        "-O3",
        "-march=native",
        "-DNDEBUG",
        "-shared",
        "-fPIC",
        "-fvisibility=hidden",
        f"-I{headers}",
    ]
    simdjson = [
        HERE / "rival_simdjson.cpp",
        f"-I{peer}/include",
        f"-L{peer}/lib",
        f"-Wl,-rpath,{peer}/lib",
        "-lsimdjson",
    ]
    commands = {
        "simdjson_gcc": ["g++", *flags, *simdjson],
        "simdjson_clang": ["clang++", *flags, *simdjson],
        "cjson": ["g++", *flags, HERE / "rival_cjson.cpp", "-lcjson"],
    }
    for name, command in commands.items():
        compile_unless_done(command, headers / f"{name}.so", *sorted(HERE.glob("rival*")), *CELLS)
    return [headers / f"{name}.so" for name in commands]


def table(header, rows):
    print("\n| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print(
            "| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row) + " |",
            flush=True,
        )
