"""The tool schemas of real MCP servers. All must import. For a seeded sample, or for all if ALL is set, the C must
compile without warnings and accept the contract's examples."""

import json
import os
import random
import unittest

from harness import DATA, Case, build_program, json_lines, proviso, run

SAMPLE = 8
BATCH = 60

PROGRAM = """#include <stdio.h>
#include <string.h>
%s
#define PARSE(name, value_type)                                       \\
    if (strncmp(line, #name " ", sizeof #name) == 0) {                \\
        static value_type value;                                      \\
        const char *reply = line + sizeof #name;                      \\
        puts(pv_status_name(name##_parse(&context, reply, strlen(reply), &value))); \\
    }

int main(void)
{
    static char line[1 << 20], memory[1 << 24];
    struct pv_context context = {.memory = memory, .size = sizeof memory, .strict = true};
    while (fgets(line, sizeof line, stdin)) {
%s
    }
    return 0;
}
"""


class ToolSchemas(Case):
    def setUp(self):
        super().setUp()
        tools = [tool for path in sorted(DATA.glob("tool_schemas/*.jsonl")) for tool in json_lines(path.read_text())]
        self.assertEqual(len(tools), 527)
        self.schemas = [self.write(f"tool{i}.json", json.dumps(tool["schema"])) for i, tool in enumerate(tools)]

    def test_all_import(self):
        for schema in self.schemas:
            self.assertIn(f"contract: {schema.stem}\n", proviso("import", schema).stdout)

    def compile_and_run(self, schemas):
        contracts = [self.write(f"{schema.stem}.yaml", proviso("import", schema).stdout) for schema in schemas]
        proviso("compile", *contracts, "-o", self.folder)
        names = [contract.stem for contract in contracts]
        includes = "".join(f'#include "{name}.pv.h"\n' for name in names)
        main = self.write("main.c", PROGRAM % (includes, "\n".join(f"PARSE({name}, struct {name})" for name in names)))
        program = build_program(self.folder / "main", main, *[self.folder / f"{name}.pv.c" for name in names])
        lines = [
            f"{schema.stem} {reply}\n"
            for schema in schemas
            for reply in proviso("example", schema, "--count", "10").stdout.split("\n")[:-1]
        ]
        self.assertEqual({line.split()[0] for line in lines}, set(names))
        for line, status in zip(lines, run(program, stdin="".join(lines)).stdout.split(), strict=True):
            self.assertEqual(status, "ok", line)

    def test_generated_code_accepts_the_examples(self):
        schemas = self.schemas if os.environ.get("ALL") else random.Random(1).sample(self.schemas, SAMPLE)
        for start in range(0, len(schemas), BATCH):
            self.compile_and_run(schemas[start : start + BATCH])
        print(f"compiled and ran {len(schemas)} of {len(self.schemas)} tool schemas")


if __name__ == "__main__":
    unittest.main()
