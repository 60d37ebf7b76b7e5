"""Exported grammars in a real llama-server, at LLAMA_URL.

That server answers as if there were no grammar when it cannot read one. So the model is asked for prose and never
for JSON, a grammar counts as loaded only if it forces a marker, and a control shows that a broken one is noticed.
"""

import json
import os
import unittest
import urllib.error
import urllib.request
from pathlib import Path

from corpus import CONTRACTS, contracts, export, faults, tool_schemas
from harness import ROOT, Case, check

SEEDS = range(int(os.environ.get("SEEDS", 1)))
PROSE = "Say hello in a short sentence."
FORMATS = """contract: formats
version: 1.0.0
fields:
  when:  {type: string, format: date-time}
  where: {type: string, format: ipv4}
  slug:  {type: string, pattern: '^[a-z]+(-[a-z]+)*$', min_length: 5, max_length: 12}
  name:  {type: string, pattern: '^[一-龥]{2}$'}
  ratio: {type: number, exclusive_min: -0.25, exclusive_max: 0.125}
  by:    {map: {union: {n: integer, on: boolean}}, keys: {enum: [mon, tue]}, min_items: 1, max_items: 1}
"""


def generate(grammar, tokens, seed=0):
    """The text and the finish reason."""
    body = {"messages": [{"role": "user", "content": PROSE}], "grammar": grammar, "max_tokens": tokens, "seed": seed}
    request = urllib.request.Request(f"{os.environ['LLAMA_URL']}/v1/chat/completions", json.dumps(body).encode())
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=300) as response:
        (choice,) = json.load(response)["choices"]
    return choice["message"]["content"], choice["finish_reason"]


def complaints():
    return Path(os.environ["LLAMA_LOG"]).read_text(errors="replace").count("parsing grammar")


def loads(grammar):
    """Whether the server obeys the grammar, seen by a marker that is put before it."""
    before = complaints()
    marked = grammar.replace("\nroot ::= ", '\nroot ::= "7~" ', 1)
    try:
        text, _ = generate(marked, 2)
    except urllib.error.HTTPError as error:  # newer servers refuse it
        if error.code != 400:
            raise
        return False
    return text.startswith("7~") and complaints() == before


class Llama(Case):
    def test_a_broken_grammar_is_noticed(self):
        grammar = export(ROOT / "tests/bench/ticket.yaml", "gbnf")
        self.assertTrue(loads(grammar))
        for broken in (grammar.replace("priority ", "prio_rity "), grammar.replace("{0,199}", "{0,2999}")):
            self.assertNotEqual(broken, grammar)
            self.assertFalse(loads(broken))

    def test_every_grammar_loads(self):
        every = [*contracts(self.folder), *tool_schemas(self.folder)]
        self.assertEqual([contract.name for contract in every if not loads(export(contract, "gbnf"))], [])
        print(f"{len(every)} grammars load")

    def test_what_is_generated_has_the_shape(self):
        chosen = [ROOT / f"tests/bench/{name}.yaml" for name in ("ticket", "tool_call", "invoice")]
        chosen += [CONTRACTS / f"{name}.yaml" for name in ("agent", "tree", "awkward")]
        chosen.append(self.write("formats.yaml", FORMATS))
        whole = 0
        for contract in chosen:
            with self.subTest(contract.name):
                outcomes = [generate(export(contract, "gbnf"), 200, seed) for seed in SEEDS]
                replies = [text for text, reason in outcomes if reason == "stop"]
                self.assertEqual(faults(contract, replies, "--strict"), [])
                cut = [text for text, reason in outcomes if reason != "stop"]
                self.assertEqual(
                    [report["status"] for report in check(contract, cut, "--strict")], ["truncated"] * len(cut)
                )
                whole += len(replies)
        print(f"{whole} of {len(chosen) * len(SEEDS)} generated replies were whole, and all of those valid")
        self.assertGreater(whole, len(chosen) * len(SEEDS) // 2)


if __name__ == "__main__":
    unittest.main()
