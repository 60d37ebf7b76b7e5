"""What the tests of `proviso eval` share."""

import json
from pathlib import Path

from harness import Case, proviso

ORDER = Path(__file__).with_name("order.yaml").resolve()


class SuiteCase(Case):
    def suite(self, *cases, contract=ORDER, **keys):
        """A case needs only the keys that matter. Its id is its index unless it gives one."""
        cases = [{"id": str(index), "input": "text", **case} for index, case in enumerate(cases)]
        return self.write(
            "suite.yaml", json.dumps({"contract": str(contract), "cases": cases, **keys}, ensure_ascii=False)
        )

    def recording(self, *takes, name="run.jsonl"):
        """A take is a whole line, or (case, reply), where the reply is text or a value."""

        def line(case, reply):
            return {"case": str(case), "reply": reply if isinstance(reply, str) else json.dumps(reply)}

        return self.write(name, "".join(json.dumps(t if isinstance(t, dict) else line(*t)) + "\n" for t in takes))

    def evaluate(self, suite, *options):
        done = proviso("eval", suite, "--json", *options, status=(0, 1))
        report = json.loads(done.stdout)
        self.assertEqual(done.returncode, 0 if report["passed"] else 1)
        return report

    def refusal(self, *arguments):
        return proviso("eval", *arguments, status=(2,)).stderr


def fraction(rate):
    return rate["count"], rate["total"]
