"""Runs examples/agent under QEMU. This script is the gardener on one UART and the provider on the other."""

import json
import os
import shutil
import socket
import subprocess
import unittest

from docs import sample
from harness import BUILD, ROOT, WARNINGS, run

FOLDER = BUILD / "agent"
RAM = 16384
TOOLS = ["water", "set_lamp", "set_heater", "set_vent", "set_feeding", "say"]


def event(delta, finish=None):
    chunk = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "model": "greenhouse"}
    chunk["choices"] = [{"index": 0, "delta": delta, "finish_reason": finish}]
    return f"data: {json.dumps(chunk, ensure_ascii=False)}\n\n"


def tool_events(*calls, finish="tool_calls", step=5):
    """The calls as OpenAI streams them, with their arguments a few characters at a time."""
    yield event({"role": "assistant", "content": None})
    for index, (name, arguments) in enumerate(calls):
        start = {"index": index, "id": f"call_{index}", "type": "function", "function": {"name": name, "arguments": ""}}
        yield event({"tool_calls": [start]})
        for at in range(0, len(arguments), step):
            yield event({"tool_calls": [{"index": index, "function": {"arguments": arguments[at : at + step]}}]})
    yield event({}, finish)
    yield "data: [DONE]\n\n"


class Agent(unittest.TestCase):
    peak = 0

    @classmethod
    def setUpClass(cls):
        shutil.rmtree(FOLDER / "source", ignore_errors=True)
        source = shutil.copytree(ROOT / "examples/agent", FOLDER / "source")
        env = os.environ | {"PATH": f"{FOLDER / 'proviso/bin'}:{os.environ['PATH']}", "CFLAGS": " ".join(WARNINGS)}
        run("sh", "-ec", sample("embedding.md", "cortex-m4.cmake"), cwd=source, env=env)
        cls.image = source / "build/agent"

    @classmethod
    def tearDownClass(cls):
        text, data = map(int, run("arm-none-eabi-size", cls.image).stdout.split("\n")[1].split()[:2])
        print(f"\nThe agent on Cortex-M4: {text + data} bytes of flash, and at most {cls.peak} of RAM with its stack")

    def setUp(self):
        command = ["qemu-system-arm", "-M", "mps2-an386", "-display", "none", "-nic", "none", "-kernel", self.image]
        pairs = [socket.socketpair() for _ in range(2)]
        for number, (ours, theirs) in enumerate(pairs):
            ours.settimeout(30)
            command += ["-chardev", f"socket,id=uart{number},fd={theirs.fileno()}", "-serial", f"chardev:uart{number}"]
        qemu = subprocess.Popen(command, pass_fds=[theirs.fileno() for _, theirs in pairs], stderr=subprocess.DEVNULL)
        self.console, self.modem = (ours.makefile("rwb") for ours, _ in pairs)
        self.addCleanup(self.console.close)
        self.addCleanup(self.modem.close)
        for ours, theirs in pairs:
            ours.close()
            theirs.close()
        self.addCleanup(qemu.wait)
        self.addCleanup(qemu.kill)
        self.assertEqual(self.shown(), [])

    def shown(self):
        """What the console shows until the agent is ready again."""
        lines = []
        while not (line := self.console.readline().decode()).startswith("ready"):
            self.assertNotIn(line, ("", "fault\n"))
            lines.append(line.rstrip("\n"))
        Agent.peak = max(Agent.peak, int(line.split()[-1]))
        self.assertLess(Agent.peak, RAM)
        return lines

    def order(self, words):
        self.console.write(f"{words}\r\n".encode())
        self.console.flush()

    def request(self):
        self.assertEqual(self.modem.readline(), b"POST /v1/chat/completions HTTP/1.1\r\n")
        headers = dict(line.decode().lower().split(":", 1) for line in iter(self.modem.readline, b"\r\n"))
        return json.loads(self.modem.read(int(headers["content-length"])))

    def stream(self, events):
        """Chunks of 1 to 37 bytes, which cut through events, escapes and characters."""
        body = "".join(events).encode()
        self.modem.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n")
        while body:
            size = min(len(body), len(body) * 7 % 37 + 1 if len(body) % 37 else 5)
            self.modem.write(b"%x\r\n%s\r\n" % (size, body[:size]))
            body = body[size:]
        self.modem.write(b"0\r\n\r\n")
        self.modem.flush()

    def test_each_tool(self):
        rows = [
            ('{"bed": 2, "seconds": 90}', "valve 2: open for 90 s"),
            ("{bed: '4', percent: 35,}", "lamp 4: 35%"),
            ('{"celsius": 18.5}', "heater: 185 tenths of a degree"),
            ('{"position": "Half"}', "vent: half"),
            ('{"hours": [6, 12, 18]}', "feeding: 6:00 12:00 18:00"),
            ('{"text": "Il fait \\"doux\\":\\n18 °C \\ud83c\\udf31"}', 'display: Il fait "doux": 18 °C 🌱'),
        ]
        for tool, (arguments, action) in zip(TOOLS, rows, strict=True):
            self.order(f'Please "{tool}"')
            request = self.request()
            self.assertEqual([entry["function"]["name"] for entry in request["tools"]], TOOLS)
            self.assertEqual(request["messages"][-1], {"role": "user", "content": f'Please "{tool}"'})
            self.assertTrue(request["stream"])
            self.stream(tool_events((tool, arguments)))
            self.assertEqual(self.shown(), [action])

    def test_a_bad_call_gets_feedback_and_nothing_is_done_twice(self):
        vent = ("set_vent", '{"position": "open"}')
        self.order("Air the house and soak bed 1")
        self.request()
        self.stream(tool_events(vent, ("water", '{"bed": 1, "seconds": 9000}')))
        *_, said, feedback = self.request()["messages"]
        self.assertIn('"seconds": 9000', said["content"])
        self.assertRegex(feedback["content"], r"arguments\.seconds.*at most 600, got 9000")
        self.stream(tool_events(vent, ("water", '{"bed": 1, "seconds": 600}')))
        self.assertEqual(self.shown(), ["vent: open", "valve 1: open for 600 s"])

    def test_it_gives_up_after_three_attempts(self):
        self.order("Mow the lawn")
        self.request()
        self.stream([event({"content": "I cannot."}), event({}, "stop"), "data: [DONE]\n\n"])
        self.assertIn("calling a tool", self.request()["messages"][-1]["content"])
        self.stream(tool_events(("mow", "{}")))
        self.assertIn("mow", self.request()["messages"][-1]["content"])
        self.stream(tool_events(("water", '{"bed": 1')))
        self.assertEqual(self.shown(), ["nothing done: no valid call"])

    def test_failures_do_nothing_and_leave_it_ready(self):
        for events, cause in [
            (tool_events(("water", '{"bed": 1, "seconds": 6}'), finish="length"), "truncated"),
            (tool_events(("say", json.dumps({"text": "x" * 2100})), step=500), "no_memory"),
        ]:
            self.order("Go on")
            self.request()
            self.stream(events)
            self.assertEqual(self.shown(), [f"nothing done: {cause}"])
        self.order("Go on")
        self.request()
        body = b'{"error": {"message": "Slow down", "type": "requests", "code": "rate_limit_exceeded"}}'
        self.modem.write(b"HTTP/1.1 429 Too Many Requests\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))
        self.modem.flush()
        self.assertEqual(self.shown(), ["nothing done: rate_limit"])


if __name__ == "__main__":
    unittest.main()
