"""Real replies: speed against simdjson, the cost of repairs and refusals, and json_repair and BAML beside us."""

import json
import os
import time
from collections import Counter
from types import ModuleType

import json_repair
from corpus import damage, replies, unfenced
from harness import check
from track import SOLUTION, Track, build_rivals, table

os.environ["BAML_LOG"] = "off"
import baml_py.errors  # noqa: E402
from pydantic import BaseModel  # noqa: E402

BAML = """
class Solution {
  reasoning string
  answer string
}
function Solve(problem: string) -> Solution {
  client "openai/unused"
  prompt #"{{ problem }}"#
}
"""


class Solution(BaseModel):
    reasoning: str
    answer: str


def by_strict_parser(reply):
    return json.loads(unfenced(reply))


def by_json_repair(reply):
    return json_repair.loads(unfenced(reply))


def baml_reader():
    """Only BAML's parser is called: nothing is sent."""
    runtime = baml_py.BamlRuntime.from_files("baml", {"solve.baml": BAML}, {})
    context, types = runtime.create_context_manager(), ModuleType("types")
    types.Solution = Solution
    environment = {"OPENAI_API_KEY": "unused", "BAML_LOG": "off"}
    return lambda reply: runtime.parse_llm_response(
        "Solve", reply, types, types, types, False, context, None, None, environment
    ).model_dump()


def is_solution(value):
    """As our contract has it, with numbers as text."""
    if not isinstance(value, dict) or set(value) != {"reasoning", "answer"}:
        return False
    return all(type(text) in (str, int, float) for text in value.values()) and bool(str(value["reasoning"]).strip())


def run_peer(read, texts):
    """Return each reply's value or None, and the nanoseconds that each took."""
    values, times = [], []
    for text in texts:
        start = time.process_time_ns()
        try:
            value = read(text)
        except (ValueError, RecursionError, baml_py.errors.BamlError):
            value = None
        times.append(time.process_time_ns() - start)
        values.append(value if is_solution(value) else None)
    return values, times


def quality_row(name, texts, values, nanoseconds):
    faults = Counter(damage(text, value) for text, value in zip(texts, values, strict=True) if value)
    accepted = faults.total()
    del faults[None]
    details = ", ".join(f"{count} {fault}" for fault, count in faults.most_common())
    return [
        name,
        f"{accepted:,} ({accepted / len(texts):.1%})",
        f"{faults.total()} {details and f'({details})'}",
        f"{nanoseconds / 1000:,.2f}",
    ]


def main():
    texts = [text for text in replies("solution") if "\0" not in text]
    reports = check(SOLUTION, texts)
    track, rivals = Track("replies", [SOLUTION]), build_rivals()

    def ours(some):
        return track.race("solution", some)["proviso"]

    peers = {
        "strip the fence, then `json`": by_strict_parser,
        "strip the fence, then json_repair": by_json_repair,
        "BAML": baml_reader(),
    }
    runs = {name: run_peer(read, texts) for name, read in peers.items()}
    rows = [quality_row("Proviso", texts, [report.get("value") for report in reports], ours(texts))]
    rows += [quality_row(name, texts, values, sum(times) / len(texts)) for name, (values, times) in runs.items()]
    table([f"reader, on {len(texts):,} replies", "accepted", "of those, damaged", "µs a reply"], rows)

    def is_sound(index):
        text, report = texts[index], reports[index]
        value = text[text.find("{") : text.rfind("}") + 1]
        return "value" in report and not report["repairs"] and spells(value, report["value"])

    sound = [texts[index] for index in range(len(texts)) if is_sound(index)]
    rows = []
    for name, some in ("bare", [t for t in sound if t[0] == "{"]), ("fenced", [t for t in sound if t[0] != "{"]):
        result = track.race("solution", some, rivals)
        rows.append([name, len(some), f"{result['proviso']:.0f}", result["simdjson"] / result["proviso"]])
    table(["sound replies", "count", "ns a reply", "times simdjson"], rows)

    rows, repair_times = [], runs["strip the fence, then json_repair"][1]
    for name, is_wanted in (
        ("repaired", lambda r: "value" in r and r["repairs"]),
        ("refused", lambda r: "value" not in r),
    ):
        indexes = [index for index, report in enumerate(reports) if is_wanted(report) and texts[index].strip()]
        # A refused reply has no value, so its clean twin is its whole text as a sound string.
        twins = [reports[i].get("value", {"reasoning": texts[i], "answer": "1"}) for i in indexes]
        cost = ours([texts[index] for index in indexes])
        clean = ours([f"```json\n{json.dumps(twin, ensure_ascii=False, indent=4)}\n```" for twin in twins])
        peer = sum(repair_times[index] for index in indexes) / len(indexes)
        rows.append([name, len(indexes), f"{cost:.0f}", cost / clean, f"{peer / cost:,.0f}"])
    table(["broken replies", "count", "ns a reply", "cost, against the same reply clean", "times json_repair"], rows)


def spells(text, value):
    try:
        return json.loads(text) == value
    except ValueError:
        return False


if __name__ == "__main__":
    main()
