"""Real providers' recorded responses, each against a plain reading of it with Python's `json`."""

import json
import os
import unittest
from collections import Counter
from dataclasses import dataclass, field

from harness import DATA, json_lines, run

ENDINGS = {
    **dict.fromkeys(["stop", "tool_calls", "completed", "end_turn", "stop_sequence", "tool_use", "STOP"], "ok"),
    **dict.fromkeys(["length", "max_tokens", "MAX_TOKENS"], "truncated"),
    "SAFETY": "refused",
}


@dataclass
class Reading:
    text: str = ""
    refusal: str = ""
    finish: str = ""
    calls: dict = field(default_factory=dict)  # index: [name, arguments as text]
    usage: dict = field(default_factory=dict)
    tokens: tuple = (0, 0)


def read_openai(reading, document):
    if usage := document.get("usage"):
        reading.tokens = usage["prompt_tokens"], usage["completion_tokens"]
    for choice in document["choices"]:
        if choice.get("index"):
            continue
        message = choice.get("message") or choice["delta"]
        content = message.get("content") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        reading.text += content
        reading.refusal += message.get("refusal") or ""
        reading.finish = choice["finish_reason"] or reading.finish
        for position, call in enumerate(message.get("tool_calls") or []):
            entry = reading.calls.setdefault(call.get("index", position), [call["function"].get("name"), ""])
            entry[1] += call["function"].get("arguments", "")


def read_anthropic(reading, document):
    delta = document.get("delta", {})
    reading.usage |= document.get("message", document).get("usage", {})
    inputs = sum(count for name, count in reading.usage.items() if name.endswith("input_tokens"))
    reading.tokens = inputs, reading.usage["output_tokens"]
    reading.finish = document.get("stop_reason") or delta.get("stop_reason") or reading.finish
    for position, block in enumerate(document.get("content") or [document.get("content_block", delta)]):
        index = document.get("index", position)
        if block.get("type") in ("text", "text_delta"):
            reading.text += block["text"]
        elif block.get("type") == "tool_use":
            reading.calls[index] = [block["name"], json.dumps(block["input"]) if block["input"] else ""]
        elif block.get("type") == "input_json_delta" and index in reading.calls:
            reading.calls[index][1] += block["partial_json"]


def read_gemini(reading, document):
    usage, candidate = document["usageMetadata"], document["candidates"][0]
    outputs = usage.get("candidatesTokenCount", 0) + usage.get("thoughtsTokenCount", 0)
    reading.tokens = usage["promptTokenCount"], outputs
    reading.finish = candidate.get("finishReason", reading.finish)
    for part in candidate["content"].get("parts", []):
        if call := part.get("functionCall"):
            reading.calls[len(reading.calls)] = [call["name"], json.dumps(call["args"])]
        elif not part.get("thought"):
            reading.text += part.get("text", "")


def read_responses(reading, document):
    """A stream's last event repeats the whole response, so this reads none of the deltas that the runtime does."""
    response = document.get("response", document)
    if response.get("status") != "completed":
        return
    reading.finish, reading.tokens = (
        "completed",
        (response["usage"]["input_tokens"], response["usage"]["output_tokens"]),
    )
    for index, item in enumerate(response["output"]):
        if item["type"] == "function_call":
            reading.calls[index] = [item["name"], item["arguments"]]
        elif item["type"] == "message":
            reading.text += "".join(part["text"] for part in item["content"])


READERS = {"openai": read_openai, "responses": read_responses, "anthropic": read_anthropic, "gemini": read_gemini}


def dialect_of(provider, document):
    if document.get("response", document).get("object") == "response":
        return "responses"
    return provider if provider in READERS and "choices" not in document else "openai"


def documents_of(record):
    if not record["stream"]:
        return [json.loads(record["body"])]
    lines = record["body"].split("\n")
    return [json.loads(line[5:]) for line in lines if line.startswith("data:") and "[DONE]" not in line[:13]]


class Recorded(unittest.TestCase):
    def check_record(self, record):
        documents = documents_of(record)
        dialect = dialect_of(record["provider"], documents[0])
        output = run(os.environ["READ_RESPONSE"], dialect, f"HTTP/2 {record['status']}", stdin=record["body"]).stdout
        summary, message, reply = output.split("\n", 2)
        status, fault, *tokens = summary.split()

        if record["status"] != 200:
            error = documents[0]["error"]
            discarded = "failed_generation" in error
            self.assertEqual((status, fault), ("syntax", "generation") if discarded else ("transport", "rejected"))
            self.assertEqual(message, error["message"].replace("\n", " ")[:199].rstrip())
            return status

        reading = Reading()
        for document in documents:
            READERS[dialect](reading, document)
        self.assertEqual((status, fault), ("refused" if reading.refusal else ENDINGS[reading.finish], "none"))
        self.assertEqual(tuple(map(int, tokens)), reading.tokens)
        if reading.refusal:
            self.assertEqual(message, reading.refusal)
        if reading.calls:
            calls = [{"name": name, "arguments": json.loads(text or "{}")} for name, text in reading.calls.values()]
            self.assertEqual(json_lines(reply), calls)
        else:
            self.assertEqual(reply, reading.text)
        return status

    def test_every_body(self):
        statuses = Counter()
        for line, record in enumerate(json_lines((DATA / "provider_responses/responses.jsonl").read_text()), 1):
            with self.subTest(line=line, provider=record["provider"]):
                statuses[self.check_record(record)] += 1
        print(dict(statuses))
        self.assertEqual(set(statuses), {"ok", "truncated", "refused", "syntax", "transport"})


if __name__ == "__main__":
    unittest.main()
