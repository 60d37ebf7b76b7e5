"""Runs replies through generated decoders, with tests/agreement/runner.c.

CC and CFLAGS choose the compiler. With BUILD_RUNTIME set the runtime is compiled by it too, and RUNNER, such as
`qemu-aarch64`, runs the program.
"""

import os
import re
import shlex
import signal
from concurrent.futures import ThreadPoolExecutor

from harness import BUILD, CC, ROOT, WARNINGS, json_lines, proviso, run

SUBJECT = '#include "{name}.pv.c"\nDEFINE_SUBJECT({name}, {root}, &{name}_contract);\n'
HEAD = '#include "compare.h"\n'


def encoded(reply):
    return reply.encode(errors="surrogateescape")


class Decoders:
    def __init__(self, folder, contracts):
        self.folder, self.contracts = folder, list(contracts)
        self.program = folder / "runner"
        names, units = [], [HEAD, HEAD]
        for index, contract in enumerate(self.contracts):
            for goal in ("speed", "size"):
                prefix = f"{goal}{index}_"
                proviso("compile", contract, "-o", folder, "--prefix", prefix, "--optimize", goal)
                headers = "".join(path.read_text() for path in folder.glob(f"{prefix}*.pv.h"))
                name, root = re.search(r"size_t (\w+)_write\(const (.*?) ?\*value", headers).groups()
                names.append(name)
                units[index % 2] += SUBJECT.format(name=name, root=root)
        units[0] += "".join(f"extern const struct subject subject_{name};\n" for name in names)
        units[0] += f"const struct subject *const subjects[] = {{{', '.join(f'&subject_{name}' for name in names)}}};\n"
        sources = [ROOT / "tests/agreement/runner.c", ROOT / "tests/agreement/compare.c"]
        for index, unit in enumerate(units):
            sources.append(folder / f"unit{index}.c")
            sources[-1].write_text(unit)
        self.build(sources)

    def build(self, sources):
        libraries = [BUILD / "runtime/libproviso.a"]
        if os.environ.get("BUILD_RUNTIME"):
            sources, libraries = [BUILD / "bundle/proviso.c", *sources], []
        flags = ["-std=c99", *WARNINGS, f"-I{BUILD / 'bundle'}", f"-I{ROOT / 'tests/agreement'}"]
        objects = [self.folder / f"{source.stem}.o" for source in sources]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda source, output: run(*CC, *flags, "-c", source, "-o", output), sources, objects))
        run(*CC, *objects, *libraries, "-o", self.program)

    def check(self, contract, replies, strict=False):
        """Return the report on each reply. A surrogate escape in one stands for a byte that is not UTF-8."""
        index, path = self.contracts.index(contract), self.folder / "records"
        path.write_bytes(b"".join(b"%d %d %d\n%s" % (index, strict, len(text), text) for text in map(encoded, replies)))
        done = run(*shlex.split(os.environ.get("RUNNER", "")), self.program, path, status=(0, 1, -signal.SIGABRT))
        if failure := re.match(r"record (\d+)", done.stderr):
            raise AssertionError(f"{contract.name}, strict={strict}: {done.stderr}{replies[int(failure[1])]!r}")
        assert done.returncode == 0 and not done.stderr, done.stderr
        return json_lines(done.stdout)
