"""The runtime and generated code compile without a warning, and freestanding they need only the five mem* functions."""

import os
import re
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import ROOT, WARNINGS, Case, proviso, run
from objects import MEMORY_FUNCTIONS, imports, writable_sections

CONTRACTS = [*sorted((ROOT / "tests/agreement/contracts").glob("*.yaml")), ROOT / "examples/agent/tool.yaml"]

HOSTED = [
    "x86_64-w64-mingw32-gcc -std=c99 -O1",
    "gcc -std=c2x -O0",
    "clang -std=c2x -O0",
    "tcc",
]
FREESTANDING = [
    "arm-none-eabi-gcc -std=c99 -mcpu=cortex-m0 -Os",
    "clang -std=c99 --target=riscv32-none-elf -Os",
    "gcc -std=c99 -fno-pic -fno-stack-protector -O0",
    "clang -std=c99 -fno-pic -O0",
]

# The C compiler's own library, for arithmetic that the processor lacks and for its features.
FROM_THE_COMPILER = r"__aeabi_\w+|__gnu_thumb1_\w+|__[a-z]+[dst][if]\d?|__cpu_\w+"


class Compilers(Case):
    def setUp(self):
        super().setUp()
        proviso("runtime", "-o", self.folder)
        proviso("compile", *CONTRACTS, "-o", self.folder, "--unity", self.folder / "contracts.c")

    def objects(self, compiler, *flags):
        folder = self.folder / compiler
        folder.mkdir()
        for source in "../proviso.c", "../contracts.c":
            self.assertEqual(run(*compiler.split(), *WARNINGS, *flags, "-c", source, cwd=folder).stderr, "")
        return list(folder.glob("*.o"))

    def freestanding(self, compiler):
        own_headers = run(*compiler.split(), "-print-file-name=include").stdout.strip()
        objects = self.objects(compiler, "-ffreestanding", "-nostdinc", "-isystem", own_headers)
        needed = {name for name in imports(*objects) if not re.fullmatch(FROM_THE_COMPILER, name)}
        self.assertEqual((needed - MEMORY_FUNCTIONS, writable_sections(*objects)), (set(), []), compiler)

    def each(self, check, compilers):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(check, compilers))

    def test_hosted(self):
        self.each(self.objects, HOSTED)

    def test_freestanding(self):
        self.each(self.freestanding, FREESTANDING)

    def test_a_16_bit_target_is_refused(self):
        done = run("clang", "--target=msp430", "-ffreestanding", "-E", self.folder / "proviso.c", status=[1])
        self.assertIn("at least 32 bits", done.stderr)


if __name__ == "__main__":
    unittest.main()
