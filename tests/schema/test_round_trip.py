"""A contract that is exported as JSON Schema and imported again keeps every verdict."""

import json
import os
import unittest
from random import Random

from harness import ROOT, Case, check, json_lines, proviso
from random_values import mutated
from test_random_contracts import Maker, near_value

SEED, COUNT = os.environ.get("SEED", "1"), int(os.environ.get("COUNT", "100"))

# JSON Schema cannot say these, and the export moves them into a description.
UNSAYABLE = ["max_bytes", "rules:", "checks:", "on_invalid"]


class RoundTrip(Case):
    def accepted_by_both(self, contract, values):
        schema = self.write("schema.json", proviso("export", contract, "--as", "json-schema").stdout)
        imported = self.write("imported.yaml", proviso("import", schema).stdout)
        replies = [json.dumps(value) for value in values]
        before, after = (
            [report["status"] == "ok" for report in check(each, replies, "--strict")] for each in [contract, imported]
        )
        for reply, was, now in zip(replies, before, after, strict=True):
            self.assertEqual(
                was, now, "\n".join([reply, contract.read_text(), schema.read_text(), imported.read_text()])
            )
        return sum(before)

    def test_random_contracts(self):
        accepted = 0
        for index in range(COUNT):
            rng = Random(f"{SEED} {index}")
            node = Maker(rng).type(3, False)
            contract = {"contract": "random", "version": "1.0.0", "types": {"node": node}, "fields": {"v": "node"}}
            values = [{"v": near_value(rng, node, node)} for _ in range(40)]
            accepted += self.accepted_by_both(self.write("random.json", json.dumps(contract)), values)
        self.assertGreater(accepted, COUNT * 10)

    def test_written_contracts(self):
        folders = ["agreement/contracts", "bench", "cases", "exports/contracts"]
        contracts = [path for folder in folders for path in sorted((ROOT / "tests" / folder).glob("*.yaml"))]
        contracts = [path for path in contracts if not any(word in path.read_text() for word in UNSAYABLE)]
        self.assertGreater(len(contracts), 10)
        for contract in contracts:
            with self.subTest(contract=contract):
                rng = Random(SEED)
                examples = json_lines(proviso("example", contract, "--count", "10").stdout)
                small = sorted(examples, key=lambda example: len(str(example)))[:5]
                values = examples + [mutated(rng, rng.choice(small)) for _ in range(60)]
                self.assertGreaterEqual(self.accepted_by_both(contract, values), len(examples))


if __name__ == "__main__":
    unittest.main()
