"""The runtime and generated code call no allocator, nor anything else but mem*, and hold no writable data."""

import re
import unittest

from harness import BUILD, CC, ROOT, Case, proviso, run
from objects import MEMORY_FUNCTIONS, imports, writable_sections

RUNTIME = BUILD / "runtime/libproviso.a"

# What C compilers bring in themselves: the processor's features, wide arithmetic, hardening, and clang's bcmp.
FROM_THE_COMPILER = r"__cpu_\w+|__\w+[dst][if][234]|__aeabi_\w+|__stack_chk_\w+|__mem\w+_chk|_GLOBAL_OFFSET_TABLE_|bcmp"


def foreign(*objects):
    return {name for name in imports(*objects) - MEMORY_FUNCTIONS if not re.fullmatch(FROM_THE_COMPILER, name)}


class Objects(Case):
    def compiled(self, *sources):
        run(*CC, f"-I{BUILD / 'bundle'}", "-O0", "-c", *sources, cwd=self.folder)
        return list(self.folder.glob("*.o"))

    def test_runtime_and_generated_code(self):
        proviso("compile", *(ROOT / "tests/bench").glob("*.yaml"), "-o", self.folder, "--unity", self.folder / "all.c")
        objects = [RUNTIME, *self.compiled("all.c")]
        self.assertIn("memset", imports(*objects))
        self.assertEqual(foreign(*objects), set())
        self.assertEqual(writable_sections(*objects), [])

    def test_the_check_sees_an_offender(self):
        source = "#include <stdlib.h>\nstatic int calls;\nvoid *take(void) { return malloc((size_t)++calls); }\n"
        objects = self.compiled(self.write("offender.c", source))
        self.assertEqual((foreign(*objects), writable_sections(*objects)), ({"malloc"}, [".bss"]))


if __name__ == "__main__":
    unittest.main()
