"""Real replies from ZeroEval and outputguard, and what can be told about them without Proviso."""

import json
import re
from pathlib import Path

from harness import DATA, json_lines

TASKS = {
    "solution": ["zeroeval_crux", "zeroeval_gsm", "zeroeval_math"],
    "person": ["outputguard_simple_object"],
    "task": ["outputguard_boolean_fields"],
    "opinion": ["outputguard_enum_values"],
    "users": ["outputguard_large_response"],
    "basket": ["outputguard_nested_array"],
}
CONTRACTS = {name: Path(__file__).parent / "contracts" / f"{name}.yaml" for name in TASKS}

# TeX commands whose first two characters were read as an escape.
MANGLED_TEX = re.compile(
    r"\x0c(rac|orall)|\x08(eta|inom|oxed|egin)|\text\{|\t(imes|heta)(?![a-z])|\r(ight|ightarrow|ho)(?![a-z])"
    r"|\n(abla|eq)(?![a-z])"
)


def rows(task):
    return [row for file in TASKS[task] for row in json_lines((DATA / "replies" / f"{file}.jsonl").read_text("utf-8"))]


def replies(task):
    return [row["reply"] for row in rows(task)]


def refuse_repeats(pairs):
    if len(dict(pairs)) != len(pairs):
        raise ValueError("a repeated key")
    return dict(pairs)


def unfenced(reply):
    """The inside of the reply's only fence, or else the reply."""
    parts = reply.split("```")
    return re.sub(r"^\w*\n", "", parts[1]) if len(parts) == 3 else reply


def strict_value(reply):
    """What stripping the fence and a strict parser give, or None."""
    try:
        return json.loads(unfenced(reply), object_pairs_hook=refuse_repeats, parse_constant=int)
    except ValueError:
        return None


def texts(value):
    if isinstance(value, dict | list):
        return [text for item in (value.values() if isinstance(value, dict) else value) for text in texts(item)]
    return [value] if isinstance(value, str) else []


def skeleton(text):
    """A text without what escaping can change."""
    text = re.sub(r"(\\u[0-9a-fA-F]{4})+", lambda run: json.loads(f'"{run[0]}"'), text)
    return re.sub(r"[\\\s\x08nrtbf]", "", text)


def answers(reply):
    """The answer of each object that has one."""
    found = re.findall(r'[{,"]\s*"answer"\s*:\s*(.*?)\s*(?:,\s*$|\s*\}\s*$|$(?=\s*\}))', reply, re.M)
    return {skeleton(answer).strip("\"'") for answer in found}


def damage(reply, value):
    """Why a value of the `solution` contract is not what the reply says, or None."""
    if any(MANGLED_TEX.search(text) for text in texts(value)):
        return "TeX read as control characters"
    if len(answers(reply)) > 1:
        return "one of several answers picked"
    # The two texts, with keys and punctuation, must make up one whole object of the reply.
    members = [rf"""["'“]?{skeleton(key)}["'”]?:["'“]?{re.escape(skeleton(str(value[key])))}["'”]?""" for key in value]
    remark = r",?(?:(?://|#)[^{}]*?|/\*.*?\*/)?,?"
    whole = "|".join(r"\{" + remark + remark.join(order) + remark + r"\}" for order in (members, members[::-1]))
    if not re.search(whole, skeleton(reply)):
        return "text lost, or a cut-off reply closed"
    return None
