"""`proviso ask` against scripted servers on loopback."""

import json
import os
import signal
import socket
import subprocess
import unittest
from pathlib import Path

from docs import sample
from harness import PROVISO, Case, json_lines, proviso, run
from scripted_server import STALL, Response, ScriptedServer, chat, chat_stream, error, events

VALUE = {"category": "bug", "confidence": 0.9}
FALLBACK = {"category": "question", "confidence": 0.5}
GOOD, BAD = json.dumps(VALUE), '{"category": "bug", "confidence": 90}'
KEY = "sk-test-7f3a9c1e5b"
NOW = {"retry-after-ms": "1"}
ENVIRONMENT = {**os.environ, "PROVISO_API_KEY": KEY, "no_proxy": "127.0.0.1"}


def ask(url, *options, contract="triage.yaml", stdin="It crashes", env=ENVIRONMENT, status=(0, 1)):
    return proviso("ask", contract, "--url", url, "--model", "small", *options, stdin=stdin, env=env, status=status)


def asked(script, *options, **more):
    """Return the result, and the requests that the server got."""
    with ScriptedServer(*script) as server:
        done = ask(server.url, "--json", *options, **more)
    result = json.loads(done.stdout)
    assert done.returncode == (result["status"] != "ok")
    return result, server.requests


def statuses(result):
    return [attempt.get("fault", attempt["status"]) for attempt in result["attempts"]]


def exported(contract, *options):
    return proviso("export", contract, "--as", *options).stdout


class Retries(Case):
    def test_what_is_tried_again(self):
        for first, status in [
            (chat("I cannot say"), "no_json"),
            (chat(GOOD[:-1]), "truncated"),
            (chat(GOOD, "length"), "truncated"),
            (chat('{"category": "bug", "confidence": 1/2}'), "syntax"),
            (chat(f"{GOOD}\n{GOOD.replace('9', '8')}"), "ambiguous"),
            (chat(BAD), "schema"),
            (chat(GOOD.replace("0.9", "0.01")), "rule"),
            (error(400, code="json_validate_failed"), "generation"),
            (error(429, NOW), "rate_limit"),
            (error(503, NOW), "server"),
            (error(200, NOW, message="Overloaded"), "server"),
            (Response(chat_stream(GOOD, None).body + events({"error": {"code": 500}}), headers=NOW), "server"),
            (Response(chat_stream(GOOD, None).body, headers=NOW), "cut"),
            (Response(chat_stream(GOOD, None).body, headers=NOW, then="cut"), "connection"),
        ]:
            with self.subTest(first):
                result, _ = asked([first, chat(GOOD)])
                self.assertEqual((statuses(result), result["value"]), ([status, "ok"], VALUE))

    def test_what_is_not(self):
        for first, status in [
            (chat(" \n"), "empty"),
            (chat(None, refusal="I will not."), "refused"),
            (chat(GOOD, "content_filter"), "refused"),
            (error(400, code="context_length_exceeded"), "context_overflow"),
            (error(429, NOW, type="insufficient_quota"), "quota"),
            (error(429, {"Retry-After": "3600"}), "rate_limit"),
            (error(401), "auth"),
            (error(404), "rejected"),
            (chat(GOOD, "something_new"), "bad_response"),
            (chat(GOOD.replace("bug", "abuse")), "rule"),
        ]:
            with self.subTest(first):
                result, requests = asked([first, chat(GOOD)])
                self.assertEqual((statuses(result), len(requests)), ([status], 1))
                self.assertEqual((result["status"], result["value"]), ("fallback", FALLBACK))
                self.assertEqual(result["cause"], result["attempts"][0]["status"])

    def test_review_never_falls_back(self):
        result, _ = asked([chat(GOOD.replace("bug", "threat"))])
        self.assertEqual((result["status"], statuses(result), "value" in result), ("review", ["review"], False))

    def test_attempts_are_bounded_and_carry_only_the_last_feedback(self):
        result, requests = asked([chat("Hmm"), chat(BAD)])
        self.assertEqual(statuses(result), ["no_json", "schema", "schema"])
        last = result["attempts"][2]
        self.assertEqual(
            (last["errors"][0]["code"], last["input_tokens"], last["output_tokens"]), ("too_large", 100, 20)
        )
        messages = requests[2].body["messages"]
        self.assertEqual([message["role"] for message in messages], ["system", "user", "assistant", "user"])
        self.assertEqual(messages[2]["content"], BAD)
        self.assertIn("confidence: expected at most 1, got 90", messages[3]["content"])
        self.assertEqual(len({request.port for request in requests}), 1)
        self.assertEqual(len(asked([chat(BAD)], "--attempts", "5")[1]), 5)

    def test_retry_after_is_honoured(self):
        _, (first, second) = asked([error(429, {"Retry-After": "0.6"}), chat(GOOD)])
        self.assertGreater(second.time - first.time, 0.59)

    def test_the_deadline_interrupts_a_request(self):
        for response in [STALL, chat_stream(GOOD, None, "stall"), chat_stream(GOOD, None, "dribble")]:
            with self.subTest(response.then):
                result, _ = asked([response], "--stream", "--timeout", "0.15")
                self.assertEqual((statuses(result), result["cause"]), (["timeout"], "timeout"))

    def test_the_deadline_interrupts_a_slow_error(self):
        result, _ = asked([Response("<html>", 502, then="dribble")], "--timeout", "0.15")
        self.assertEqual(statuses(result), ["timeout"])

    def test_a_refused_connection_is_tried_again(self):
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            done = ask(f"http://127.0.0.1:{closed.getsockname()[1]}", "--json", "--attempts", "2")
        self.assertEqual(statuses(json.loads(done.stdout)), ["connection", "connection"])

    def test_a_reply_past_the_contracts_limit(self):
        contract = self.write("short.yaml", Path("triage.yaml").read_text() + "limits: {bytes: 100}\n")
        for spaces in [100, 100_000]:
            self.assertEqual(statuses(asked([chat(GOOD + " " * spaces)], contract=contract)[0]), ["limit"])

    def test_a_finished_stream_need_not_close(self):
        result, _ = asked([chat_stream(GOOD, then="stall")], "--stream")
        self.assertEqual((result["value"], result["attempts"][0]["output_tokens"]), (VALUE, 20))

    def test_a_broken_stream_is_left_early(self):
        endless = chat_stream('{"category": "sport", "confidence": 0.', None, "dribble")
        result, requests = asked([endless, chat_stream(GOOD)], "--stream", "--timeout", "20")
        self.assertEqual(statuses(result), ["schema", "ok"])
        self.assertIn('got "sport"', requests[1].body["messages"][-1]["content"])

    def test_an_interrupt_cancels_a_request_or_a_wait(self):
        for response in [STALL, error(429, {"Retry-After": "100"})]:
            with self.subTest(response), ScriptedServer(response) as server:
                command = [PROVISO, "ask", "triage.yaml", "--url", server.url, "--model", "small", "--json"]
                with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
                    self.assertTrue(server.asked.wait(30))
                    process.send_signal(signal.SIGINT)
                    result = json.loads(process.communicate(timeout=30)[0])
                self.assertEqual((result["status"], "value" in result, len(server.requests)), ("cancelled", False, 1))


class Requests(Case):
    def request(self, *options, **more):
        return asked([error(400)], *options, **more)[1][0]

    def test_openai(self):
        text = 'a "b" \\ \n\0\x1b 正面 \\frac'
        options = ["--prompt", "Triage.", "--max-tokens", "9", "--settings", '{"seed": 1}']
        request = self.request(*options, stdin="\ufeff" + text)
        schema = {"name": "answer", "strict": True, "schema": json.loads(exported("triage.yaml", "openai"))}
        system = request.body["messages"].pop(0)["content"]
        self.assertEqual(system.strip(), "Triage.\n\n" + exported("triage.yaml", "prompt").strip())
        self.assertEqual((request.path, request.headers["authorization"]), ("/v1/chat/completions", f"Bearer {KEY}"))
        self.assertEqual(
            request.body,
            {
                "model": "small",
                "messages": [{"role": "user", "content": text}],
                "response_format": {"type": "json_schema", "json_schema": schema},
                "max_completion_tokens": 9,
                "seed": 1,
            },
        )

    def test_dialects_of_openai(self):
        json_mode = {"type": "json_object"}
        for options, members in [
            ("deepseek --max-tokens 9", {"response_format": json_mode, "max_tokens": 9}),
            ("qwen", {"response_format": json_mode}),
            ("ollama --mode prompt --max-tokens 9", {"max_tokens": 9}),
            ("vllm --mode prompt --stream", {"stream": True, "stream_options": {"include_usage": True}}),
            ("llama.cpp", {"grammar": exported("triage.yaml", "gbnf")}),
            ("llama.cpp --mode json", {"response_format": {**json_mode, "schema": {"type": "object"}}}),
        ]:
            with self.subTest(options):
                body = self.request("--provider", *options.split()).body
                self.assertIn("JSON", body.pop("messages")[0]["content"])
                self.assertEqual(body, {"model": "small", **members})

    def test_openai_responses(self):
        def response(text):
            return Response({"status": "completed", "output": [{"content": [{"type": "output_text", "text": text}]}]})

        result, (_, request) = asked([response(BAD), response(GOOD)], "--provider", "openai-responses")
        self.assertEqual((result["value"], request.path, request.body["store"]), (VALUE, "/v1/responses", False))
        self.assertEqual(request.body["text"]["format"]["schema"], json.loads(exported("triage.yaml", "openai")))
        self.assertEqual(request.body["input"][2], {"role": "assistant", "content": BAD})

    def test_anthropic(self):
        def message(text):
            return Response({"content": [{"type": "text", "text": text}], "stop_reason": "end_turn"})

        result, (_, request) = asked([message(BAD), message(GOOD)], "--provider", "anthropic")
        self.assertEqual((result["value"], request.path), (VALUE, "/v1/messages"))
        self.assertEqual((request.headers["x-api-key"], request.headers["anthropic-version"]), (KEY, "2023-06-01"))
        self.assertEqual(set(request.body), {"model", "max_tokens", "system", "messages", "output_config"})
        schema = json.loads(exported("triage.yaml", "anthropic"))
        self.assertEqual(request.body["output_config"], {"format": {"type": "json_schema", "schema": schema}})
        self.assertEqual([message["role"] for message in request.body["messages"]], ["user", "assistant", "user"])

    def test_gemini(self):
        def stream(text):
            return Response(events({"candidates": [{"content": {"parts": [{"text": text}]}, "finishReason": "STOP"}]}))

        options = ["--provider", "gemini", "--stream", "--model", "models/a/b", "--settings", '{"seed":1}']
        result, (_, request) = asked([stream(BAD), stream(GOOD)], *options)
        self.assertEqual((result["value"], request.headers["x-goog-api-key"]), (VALUE, KEY))
        self.assertEqual(request.path, "/v1beta/models/a%2Fb:streamGenerateContent?alt=sse")
        schema = json.loads(exported("triage.yaml", "gemini"))
        config = {"responseMimeType": "application/json", "responseJsonSchema": schema, "seed": 1}
        self.assertEqual(request.body["generationConfig"], config)
        self.assertEqual([turn["role"] for turn in request.body["contents"]], ["user", "model", "user"])

    def test_base_urls(self):
        for provider, base, path in [
            ("openai", "/v1/", "/v1/chat/completions"),
            ("openai", "/v1/chat/completions", "/v1/chat/completions"),
            ("openai", "/deployments/a?api-version=1", "/deployments/a/chat/completions?api-version=1"),
            ("anthropic", "/v1", "/v1/messages"),
            ("anthropic", "/anthropic", "/anthropic/v1/messages"),
            ("gemini", "/v1beta/", "/v1beta/models/small:generateContent"),
        ]:
            with self.subTest(base), ScriptedServer(error(400)) as server:
                ask(server.url + base, "--provider", provider)
                self.assertEqual(server.requests[0].path, path)

    def test_tools(self):
        def call(*steps):
            functions = [{"name": "move", "arguments": json.dumps({"steps": count})} for count in steps]
            return chat("Moving.", "tool_calls", tool_calls=[{"function": function} for function in functions])

        result, _ = asked([call(10), call(1, 2), call(3)], "--mode", "tools", contract="action.yaml")
        self.assertEqual(statuses(result), ["schema", "ambiguous", "ok"])
        self.assertEqual(result["value"], {"tool": "move", "input": {"steps": 3}})
        for provider in ["openai", "openai-responses", "anthropic", "gemini"]:
            tools = json.loads(exported("action.yaml", provider.split("-")[0], "--tools"))
            if provider == "openai-responses":
                tools = [{"type": "function", **tool["function"]} for tool in tools]
            request = self.request("--provider", provider, "--mode", "tools", contract="action.yaml")
            self.assertEqual(request.body["tools"], tools)


class Privacy(Case):
    def test_the_key_follows_no_redirect_and_no_proxy(self):
        with ScriptedServer(chat(GOOD)) as other, ScriptedServer(error(307, {"Location": other.url})) as server:
            environment = {**ENVIRONMENT, "no_proxy": "", "NO_PROXY": "", "http_proxy": other.url}
            self.assertIn("redirect: HTTP 307", ask(server.url, env=environment).stderr)
        self.assertEqual((len(server.requests), other.requests), (1, []))

    def test_the_key_is_never_printed(self):
        log = self.folder / "log"
        with ScriptedServer(error(401, message=f"Incorrect API key: {KEY}")) as server:
            environment = {**ENVIRONMENT, "PROVISO_API_KEY": "other", "MINE": KEY + "\r\n"}
            for options in [[], ["--json"]]:
                done = ask(server.url, "--key-env", "MINE", "--log", log, *options, env=environment)
                self.assertIn("Incorrect API key: ***", done.stdout + done.stderr)
                self.assertNotIn(KEY[-6:], done.stdout + done.stderr + log.read_text())
            self.assertNotIn(KEY, ask(server.url, "--key-env", KEY, status=[2]).stderr)
        self.assertEqual(server.requests[0].headers["authorization"], f"Bearer {KEY}")

    def test_tls_is_verified(self):
        for address, trusted, status in [
            ("127.0.0.1", True, "ok"),
            ("127.0.0.1", False, "tls"),
            ("127.0.0.2", True, "tls"),
        ]:
            pem = self.folder / "server.pem"
            key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "-"]
            names = ["-subj", "/CN=test", "-addext", f"subjectAltName=IP:{address}"]
            pem.write_text(run("openssl", "req", "-x509", *key, *names).stdout)
            with self.subTest(address), ScriptedServer(chat(GOOD), certificate=pem) as server:
                done = ask(server.url, "--json", *(["--ca-file", pem] if trusted else []))
                self.assertEqual((statuses(json.loads(done.stdout)), len(server.requests)), ([status], status == "ok"))

    def test_logs(self):
        log = self.write("log", '{"another": "logger"}\n')
        asked([error(503, NOW), chat('{"category": "Alice", "Alice": 1}'), chat(GOOD)], "--log", log)
        lines = json_lines(log.read_text())[1:]
        summaries = [(line["attempt"], line["layer"], line.get("outcome")) for line in lines]
        self.assertEqual(summaries, [(1, "transport", None), (2, "schema", None), (3, None, "ok")])
        self.assertEqual(list(lines[1]), list(json.loads(sample("asking.md", "proviso_log"))))
        self.assertNotIn("Alice", log.read_text())
        asked([chat(GOOD)], "--log", log, "--log-prefix", "5")
        self.assertEqual(json_lines(log.read_text())[-1]["prefix"], GOOD[:5])

    def test_a_sensitive_reply_is_shown_nowhere(self):
        log = self.folder / "log"
        with ScriptedServer(chat('{"name": "Alice' + "!" * 20 + '"}'), chat(None, refusal="Not for Alice")) as server:
            done = ask(server.url, "--log", log, "--log-prefix", "99", contract="patient.yaml")
        self.assertIn("attempt 2: refused", done.stderr)
        self.assertNotIn("Alice", done.stdout + done.stderr + log.read_text())


class Usage(Case):
    def test_the_value_alone_goes_to_standard_output(self):
        with ScriptedServer(chat(BAD), chat(GOOD)) as server:
            done = ask(server.url, status=[0])
        self.assertEqual(json.loads(done.stdout), VALUE)
        self.assertIn("attempt 1: schema", done.stderr)

    def test_mistakes_are_named_before_anything_is_sent(self):
        with ScriptedServer(chat(GOOD)) as server:
            for options, message in [
                (["--url", ""], "needs `--url BASE`"),
                (["--url", server.url.removeprefix("http://")], "must begin with http://"),
                (["--attempts", "0"], "from 1 to 100"),
                (["--timeout", "nan"], "takes seconds"),
                (["--settings", "[]"], "takes a JSON object"),
                (["--settings", "{"], "--settings:1:"),
                (["--mode", "grammar"], "does not allow that mode"),
                (["--mode", "tools"], "union"),
                (["--log", self.folder], "cannot write"),
                (["--ca-file", self.folder / "none"], "cannot read"),
            ]:
                with self.subTest(options):
                    self.assertIn(message, ask(server.url, *options, status=[2]).stderr)
            self.assertIn("not UTF-8, at byte 1", ask(server.url, stdin=b"a\xff", status=[2]).stderr)
        self.assertEqual(server.requests, [])

    @unittest.skipUnless(Path("/dev/full").exists(), "needs a full disk")
    def test_a_lost_log_line_is_an_error(self):
        with ScriptedServer(chat(GOOD)) as server:
            done = ask(server.url, "--log", "/dev/full", status=[2])
        self.assertEqual(json.loads(done.stdout), VALUE)
        self.assertIn("No space left", done.stderr)


if __name__ == "__main__":
    unittest.main()
