"""Real replies: how many are accepted, and that none of those is damaged."""

import re
import unittest

from corpus import CONTRACTS, MANGLED_TEX, damage, replies, strict_value, texts
from generated import Decoders
from harness import Case, check

ACCEPTED = {"solution": 2458, "person": 162, "task": 19, "opinion": 15, "users": 19, "basket": 18}


def is_solution(value):
    is_whole = isinstance(value, dict) and set(value) == {"reasoning", "answer"} and len(texts(value)) == 2
    return is_whole and all(isinstance(text, str) for text in value.values()) and bool(value["reasoning"].strip())


def without_ignored_keys(task, value):
    if task != "basket":
        return value
    return {**value, "metadata": {key: text for key, text in value["metadata"].items() if key == "currency"}}


class RealReplies(Case):
    def test_generated_decoders_accept_as_many_as_the_command_line(self):
        decoders = Decoders(self.folder, CONTRACTS.values())
        for task, contract in CONTRACTS.items():
            values = [report.get("value") for report in decoders.check(contract, replies(task))]
            self.assertEqual(values, [report.get("value") for report in check(contract, replies(task))])
            self.assertEqual(sum(value is not None for value in values), ACCEPTED[task], task)

    def test_no_accepted_solution_is_damaged(self):
        for reply, report in zip(replies("solution"), check(CONTRACTS["solution"], replies("solution")), strict=True):
            if "value" in report:
                self.assertIsNone(damage(reply, report["value"]), reply)

    def test_the_oracle_notices_damage(self):
        reply = r'{"reasoning": "Two \times two.", "answer": "4"}'
        self.assertIsNone(damage(reply, {"reasoning": r"Two \times two.", "answer": "4"}))
        self.assertIn("TeX", damage(reply, {"reasoning": "Two \times two.", "answer": "4"}))
        self.assertIn("lost", damage(reply, {"reasoning": "Two", "answer": "4"}))
        self.assertIn("cut-off", damage(reply[:-1], {"reasoning": r"Two \times two.", "answer": "4"}))
        self.assertIn("picked", damage(f"{reply}\n{reply.replace('4', '5')}", {"reasoning": "", "answer": "4"}))

    def test_a_strict_parser_gives_the_same_value(self):
        for task, contract in CONTRACTS.items():
            for reply, report in zip(replies(task), check(contract, replies(task)), strict=True):
                value = strict_value(reply)
                if value is None or "number_to_string" in report["repairs"]:
                    continue
                if "value" in report:
                    self.assertEqual(report["value"], without_ignored_keys(task, value), reply)
                elif report["status"] == "ambiguous":
                    self.assertGreater(len(re.findall(r'"(answer|reasoning)"\s*:', reply)), 2, reply)
                elif not any(map(MANGLED_TEX.search, texts(value))):
                    self.assertIn(report["status"], ("schema", "no_json"), reply)
                    self.assertFalse(task == "solution" and is_solution(value), reply)


if __name__ == "__main__":
    unittest.main()
