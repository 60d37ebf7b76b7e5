"""share/contract.schema.json and docs/language.md know exactly the keys and words that the loader does.

The loader is asked about every word that its sources hold, so a new key cannot be missed.
"""

import json
import re
import unittest
from random import Random

from harness import ROOT, Case, check, proviso
from test_random_contracts import Maker

SCHEMA = json.loads((ROOT / "share/contract.schema.json").read_text())
DEFINITIONS = SCHEMA["definitions"]
SETTINGS = DEFINITIONS["settings"]["properties"]
SOURCES = [path for part in ("load", "rules", "upgrade") for path in (ROOT / "compiler" / part).glob("*.c")]
WORDS = sorted({word for path in SOURCES for word in re.findall(r'"([a-z_]+)"', path.read_text())} | set(SETTINGS))
KINDS = [
    *({"type": name} for name in ("string", "integer", "number", "boolean", "json", "never")),
    *({"enum": [1]}, {"const": 1}, {"fields": {}}, {"list": "json"}, {"tuple": []}, {"map": "json"}),
    {"union": {"a": "json"}},
]
HEAD = {"contract": "c", "version": "1.0.0"}
BATCH = 30  # of words, whose errors must all be printed


class EditorSchema(Case):
    def errors(self, contract):
        return proviso("check", self.write("c.yaml", json.dumps({**HEAD, **contract})), status=(1, 2)).stderr

    def known(self, contract_of, batch=BATCH):
        """The words that are not called unknown keys in the contract that is made with them."""
        known = set()
        for at in range(0, len(WORDS), batch):
            words = WORDS[at : at + batch]
            known |= set(words) - set(re.findall(r"unknown key `(\w+)`", self.errors(contract_of(words))))
        return known

    def known_in(self, place):
        def contract_of(kind):
            return lambda words: place({f"t_{word}": {word: None, **kind} for word in words})

        return set().union(*(self.known(contract_of(kind)) for kind in KINDS))

    def assert_place(self, place, known):
        self.assertEqual(known, {*SETTINGS, *place["properties"]})
        self.assertEqual(place["propertyNames"]["anyOf"][1]["enum"], list(place["properties"]))

    def test_keys_of_types(self):
        self.assertEqual(DEFINITIONS["type_key"]["enum"], list(SETTINGS))
        self.assertEqual(self.known_in(lambda types: {"types": types, "type": "json"}), set(SETTINGS))
        self.assert_place(DEFINITIONS["field"], self.known_in(lambda types: {"fields": types}))
        lists = self.known_in(lambda types: {"tuple": [{"list": item} for item in types.values()]})
        self.assert_place(DEFINITIONS["item"], lists)

    def test_top_level_keys(self):
        self.assert_place(SCHEMA, self.known(lambda words: {words[0]: None, "type": "json"}, 1) | set(SETTINGS))

    def test_keys_of_small_maps(self):
        self.write("old.yaml", "contract: c\nversion: 0.1.0\ntype: json")
        for schema, contract_of in [
            (SCHEMA["properties"]["limits"], lambda keys: {"limits": keys}),
            (SETTINGS["when"], lambda keys: {"when": keys}),
            (DEFINITIONS["rule"], lambda keys: {"rules": [keys]}),
            (DEFINITIONS["check"], lambda keys: {"checks": [keys]}),
            (DEFINITIONS["upgrade"], lambda keys: {"upgrades": [{**keys, "from": "old.yaml"}]}),
        ]:
            with self.subTest(list(schema["properties"])):
                known = self.known(lambda words, make=contract_of: {"type": "json", **make(dict.fromkeys(words))})
                self.assertEqual(known, set(schema["properties"]))

    def offered(self, contract):
        return set(re.findall(r"`(.*?)`", re.search(r"help: use .*", self.errors(contract))[0]))

    def test_words(self):
        odd = "qqqqqqqq"
        numbers = [self.offered({"type": name, "c_type": odd}) for name in ("integer", "number")]
        rule = {"id": "a", "expr": "true", "on_fail": odd}
        for schema, offered in [
            (SETTINGS["type"]["anyOf"][0], self.offered({"type": odd})),
            (SETTINGS["format"], self.offered({"type": "string", "format": odd})),
            (SETTINGS["backslashes"], self.offered({"type": "string", "backslashes": odd})),
            (SETTINGS["c_type"], numbers[0] | numbers[1]),
            (SETTINGS["unknown"]["anyOf"][0], self.offered({"fields": {}, "unknown": odd})),
            (SCHEMA["properties"]["pick"], self.offered({"type": "json", "pick": odd})),
            (DEFINITIONS["rule"]["properties"]["on_fail"], self.offered({"fields": {}, "rules": [rule]})),
        ]:
            self.assertEqual(set(schema["enum"]), offered)

    def test_it_accepts_contracts_and_refuses_slips(self):
        good = [{**HEAD, "types": {"node": Maker(Random(seed)).type(3, False)}, "type": "node"} for seed in range(100)]
        slips = [{"type": "string", "max_lenght": 1}, {"type": "integer", "format": "date"}, {"list": {"then": "json"}}]
        bad = [{**HEAD, "fields": {"a": slip}} for slip in slips]
        reports = check(ROOT / "share/contract.schema.json", [json.dumps(each) for each in good + bad], "--strict")
        self.assertEqual([report["status"] for report in reports], ["ok"] * len(good) + ["schema"] * len(bad))

    def test_the_reference_names_every_key(self):
        page = (ROOT / "docs/language.md").read_text()
        keys = [*SETTINGS, *SCHEMA["properties"], *DEFINITIONS["field"]["properties"]]
        self.assertEqual([key for key in keys if not re.search(rf"`{key}[`:]", page)], [])


if __name__ == "__main__":
    unittest.main()
