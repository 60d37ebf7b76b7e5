"""Seeded random contracts, held to the oracle through `proviso check` and to their memory bounds in generated C."""

import json
import os
import unittest
from random import Random

from generated import Decoders
from harness import Case, check
from oracle import Oracle, equal

SEED, COUNT = int(os.environ.get("SEED", "1")), int(os.environ.get("COUNT", "150"))
KEYS = ["a", "b", "c", "xa"]
SCALARS = [0, 1, 1.0, 2, 2.5, -1, "a", "b", "xa", "1", "", True, False, None]


def any_value(rng, depth=2):
    if depth <= 0 or rng.random() < 0.5:
        return rng.choice(SCALARS)
    if rng.random() < 0.5:
        return [any_value(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    return {key: any_value(rng, depth - 1) for key in rng.sample(KEYS, rng.randint(0, 3))}


class Maker:
    """Makes types. `inside` says that a list or object lies between this type and the named one, so it may recur."""

    def __init__(self, rng):
        self.rng = rng

    def scalar(self, inside):
        rng = self.rng
        return rng.choice(
            [
                {"type": "string", "max_length": rng.randint(1, 3)},
                {"type": "integer", "min": rng.randint(-1, 1)},
                {"type": rng.choice(["number", "boolean", "json"])},
                {"enum": rng.sample([0, 2, 2.5, "a", "b", True, None, [1]], rng.randint(1, 3))},
                {"const": any_value(rng, 1)},
                {"type": "node", "nullable": True} if inside else {"type": "json", "max_bytes": 100_000},
            ]
        )

    def container(self, depth, inside):
        rng, kind = self.rng, self.rng.choice(["fields", "fields", "list", "map", "tuple", "union"])
        if kind == "union":
            return {kind: {name: self.type(depth, inside) for name in "pqr"[: rng.randint(1, 3)]}}
        if kind == "tuple":
            return {kind: [self.type(depth, True) for _ in range(rng.randint(0, 2))]}
        if kind == "fields":
            keys = rng.sample(KEYS, rng.randint(0, 3))
            fields = {key: {**self.type(depth, True), "optional": rng.random() < 0.6} for key in keys}
            return {kind: fields, "unknown": rng.choice(["reject", "reject", "ignore", self.type(0, True)])}
        own = {"unique": rng.random() < 0.5} if kind == "list" else {"keys": {"type": "string", "max_length": 2}}
        return {kind: self.type(depth, True), "min_items": rng.choice([0, 0, 1]), "max_items": rng.randint(2, 4), **own}

    def condition(self, spec, depth, inside):
        rng, is_any = self.rng, spec.get("type") == "json" or "union" in spec

        def part(is_inside=inside):
            return self.type(depth, is_inside)

        choices = [
            lambda: {rng.choice(["all_of", "any_of", "one_of"]): [part(), rng.choice([part(), "json"])]},
            lambda: {"not": part()},
            lambda: {"if": part(), rng.choice(["then", "else"]): rng.choice([part(), "never"])},
            lambda: {"when": {rng.choice(["string", "number", "list", "object"]): part()}},
        ]
        if is_any or "fields" in spec or "map" in spec:
            choices += [
                lambda: {"required": rng.sample(KEYS, 1)},
                lambda: {"dependent": {rng.choice(KEYS): rng.choice([rng.sample(KEYS, 2), part()])}},
                lambda: {"patterns": {rng.choice(["^x", "a", "[bc]"]): part(True)}},
                lambda: {"keys": {"type": "string", "not": {"const": rng.choice(KEYS)}}},
                lambda: rng.choice([{"min_keys": rng.randint(1, 2)}, {"max_keys": 2}]),
            ]
        if is_any or "list" in spec or "tuple" in spec:
            choices += [
                lambda: {"prefix": [part(True)], "rest": part(True)},
                lambda: {"contains": part(True), "min_contains": rng.randint(0, 1), "max_contains": rng.randint(1, 2)},
            ]
        return rng.choice(choices)()

    def type(self, depth, inside):
        spec = self.container(depth - 1, inside) if depth > 0 and self.rng.random() < 0.8 else self.scalar(inside)
        while depth > 0 and spec.get("type") != "node" and self.rng.random() < 0.3:
            spec.update(self.condition(spec, depth - 1, inside))
        return {**spec, "nullable": True} if self.rng.random() < 0.1 else spec


def near_value(rng, spec, node, depth=5):
    """A value that has a fair chance of fitting."""
    if not isinstance(spec, dict) or rng.random() < 0.08 or not depth:
        return any_value(rng)

    def near(part):
        return near_value(rng, part, node, depth - 1)

    if "fields" in spec:
        keys = [key for key in KEYS if rng.random() < (0.8 if key in spec["fields"] else 0.1)]
        return {key: near(spec["fields"].get(key, spec["unknown"])) for key in rng.sample(keys, len(keys))}
    if "map" in spec:
        return {key: near(spec["map"]) for key in rng.sample(KEYS, rng.randint(0, 3))}
    if "list" in spec or "tuple" in spec:
        return [near(part) for part in spec.get("tuple", [spec.get("list")] * rng.randint(0, 3))]
    if "enum" in spec or "const" in spec:
        return rng.choice(spec.get("enum", [spec.get("const")]))
    parts = [*spec.get("union", {}).values(), *spec.get("any_of", []), *spec.get("one_of", [])]
    if parts or spec["type"] == "node":
        return near(rng.choice(parts or [node]))
    fitting = {"string": ["a", "b", 1], "integer": [0, 1, 2, "1"], "number": [1, 2.5], "boolean": [True, False]}
    return rng.choice(fitting.get(spec["type"], [any_value(rng)]))


class RandomContracts(Case):
    def make(self, index):
        rng = Random(f"{SEED} {index}")
        node = Maker(rng).type(3, False)
        contract = {"contract": "random", "version": "1.0.0", "types": {"node": node}, "fields": {"v": "node"}}
        values = [near_value(rng, node, node) for _ in range(40)]
        return self.write(f"{index}.yaml", json.dumps(contract)), Oracle(contract["types"]), values

    def test_verdicts(self):
        accepted = 0
        for index in range(COUNT):
            path, oracle, values = self.make(index)
            replies = [json.dumps({"v": value}) for value in values]
            stores_all = not any(word in path.read_text() for word in ('"ignore"', '"unknown": {', '"patterns"'))
            for value, strict, lenient in zip(
                values, check(path, replies, "--strict"), check(path, replies), strict=True
            ):
                case = f"{path.read_text()}\n{json.dumps(value)}\n{strict}\n{lenient}"
                self.assertEqual(strict["status"], "ok" if oracle.fits(value, "node") else "schema", case)
                if strict["status"] == "ok":
                    accepted += 1
                    self.assertEqual(lenient, strict, case)
                    self.assertTrue(not stores_all or equal(strict["value"]["v"], value), case)
                elif lenient["status"] == "ok":
                    self.assertTrue(lenient["repairs"], case)
                    self.assertTrue(not stores_all or oracle.fits(lenient["value"]["v"], "node"), case)
        self.assertGreater(accepted, COUNT * 10)

    def test_generated_code(self):
        made = [self.make(index) for index in range(COUNT // 15)]
        decoders = Decoders(self.folder, [path for path, _, _ in made])
        for path, oracle, values in made:
            replies = [json.dumps({"v": value}, separators=(",", ":")) for value in values]
            # The runner reads each value back, which conditions on keys that are not stored would refuse.
            kept = {
                reply: report
                for reply, report in zip(replies, check(path, replies), strict=True)
                if "value" not in report or oracle.fits(report["value"]["v"], "node")
            }
            for report, generated in zip(kept.values(), decoders.check(path, list(kept)), strict=True):
                self.assertEqual((generated["status"], generated.get("value")), (report["status"], report.get("value")))


if __name__ == "__main__":
    unittest.main()
