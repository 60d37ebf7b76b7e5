"""Opens the reports in Chromium and in a JUnit reader. It leaves screenshots in the build's folder `reports`."""

import json
import unittest

from harness import BUILD, ROOT, proviso
from junitparser import Failure, JUnitXml, Skipped
from make_log import make_log
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from suites import SuiteCase

OUT = BUILD / "reports"
MARKUP = (
    "</samp></pre></title></style></text></svg>'\"><script>window.ran=1</script><img src=x onerror='window.ran=1'>"
    "&lt;<!-- ]]> {{title}}"
)


def run_example(*options):
    compared = "--replay", "candidate.jsonl", "--baseline", "baseline.jsonl"
    return proviso("eval", "suite.yaml", *compared, *options, status=(1,), cwd=ROOT / "examples" / "evaluation")


class Reports(SuiteCase):
    def run_with_markup(self, *options):
        """Markup stands wherever a user's or a model's text can."""
        self.replies = [
            f'\n{MARKUP}\n  {{"id": "x", {json.dumps(MARKUP)}: 1}} 请',
            json.dumps({"id": 1, "note": MARKUP}),
        ]
        cases = {"id": MARKUP, "input": MARKUP}, {"expect": {"note": MARKUP + "!"}}, {"review": MARKUP}
        takes = [{"case": MARKUP, "reply": self.replies[0], "model": MARKUP, "prompt_version": MARKUP}]
        takes += [(1, self.replies[1]), (2, {"id": 1})]
        recording = self.recording(*takes, name="<img src=x>.jsonl")
        proviso("eval", self.suite(*cases), "--replay", recording, *options, status=(1,))


class Browser(Reports):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        for flag in "--headless", "--no-sandbox", "--hide-scrollbars", "--host-resolver-rules=MAP * ~NOTFOUND":
            options.add_argument(flag)
        options.add_argument("--remote-debugging-pipe")
        cls.browser = webdriver.Chrome(service=Service("chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)
        # The page's own policy would block a script, and so hide a fault in the escaping.
        cls.browser.execute_cdp_cmd("Page.setBypassCSP", {"enabled": True})

    def ask(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def texts(self, selector):
        return self.ask(f"[...document.querySelectorAll('{selector}')].map(element => element.textContent)")

    def show(self, width, height, scheme="light"):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def open(self, name):
        self.browser.get((OUT / f"{name}.html").as_uri())
        self.assertIsNone(self.ask("window.ran"))
        self.assertEqual(self.texts("script, img, link, iframe, [src], [href], [onerror]"), [])
        self.assertEqual(self.ask("performance.getEntriesByType('resource').length"), 0)
        for suffix, width, scheme in ("-phone", 390, "dark"), ("", 1000, "light"):
            self.show(width, 600, scheme)
            self.assertLessEqual(self.ask("document.documentElement.scrollWidth"), width)
            self.show(width, self.ask("document.documentElement.scrollHeight"), scheme)
            self.browser.save_screenshot(str(OUT / f"{name}{suffix}.png"))

    def test_markup_in_a_reply_stays_text(self):
        self.run_with_markup("--html", OUT / "markup.html")
        self.open("markup")
        self.assertEqual(self.texts(".reply")[:2], self.replies)
        self.assertEqual(self.texts("mark"), ['"x"', json.dumps(MARKUP), json.dumps(MARKUP)])
        self.assertEqual((self.texts("h3 bdi")[0], self.texts(".input pre")[0]), (MARKUP, MARKUP))

    def test_markup_in_a_log_stays_text(self):
        names = dict.fromkeys(["contract", "version", "prompt_version", "model", "layer", "status"], MARKUP)
        line = {"proviso_log": 1, "attempt": 1, **names, "errors": [{"path": MARKUP, "code": MARKUP}]}
        log = self.write("<img src=x>.log", json.dumps(line))
        proviso("stats", log, "--html", OUT / "markup-log.html")
        self.open("markup-log")
        self.assertGreaterEqual(self.texts("td").count(MARKUP), 6)
        self.assertIn("<img src=x>.log", self.browser.title)

    def test_the_example_shows_its_regression(self):
        report = json.loads(run_example("--json", "--html", OUT / "evaluation.html").stdout)
        self.open("evaluation")
        self.assertTrue(self.texts(".verdict strong")[0].startswith("Regression"))
        self.assertEqual(self.texts("article.bad bdi"), report["comparison"]["worse"])
        drawn = self.ask("[...document.querySelectorAll('.bar b')].map(b => b.offsetWidth / b.parentNode.offsetWidth)")
        rates = [report[run]["rates"][name] for name in report["run"]["rates"] for run in ("baseline", "run")]
        for share, rate in zip(drawn[: len(rates)], rates, strict=True):
            self.assertAlmostEqual(share, rate["count"] / rate["total"], delta=0.01)
        self.show(1000, int(self.ask("document.querySelector('article').getBoundingClientRect().bottom")))
        self.browser.save_screenshot(str(OUT / "evaluation-top.png"))

    def test_the_chart_of_a_log_shows_its_change(self):
        self.write("app.log", make_log(20_000))
        proviso("stats", "app.log", "--html", OUT / "stats.html", cwd=self.folder)
        self.open("stats")
        tops = self.ask("[...document.querySelectorAll('g circle.failed')].map(c => c.getBoundingClientRect().top)")
        self.assertEqual(len(tops), 28)
        self.assertLess(max(tops[-7:]), min(tops[:7]))


class JUnit(Reports):
    def read(self):
        (suite,) = JUnitXml.fromfile(str(self.folder / "junit.xml"))
        stated = suite.tests, suite.failures, suite.skipped
        suite.update_statistics()
        self.assertEqual(stated, (suite.tests, suite.failures, suite.skipped))
        return {case.name: case.result for case in suite}

    def test_the_example(self):
        report = json.loads(run_example("--json", "--junit", self.folder / "junit.xml").stdout)
        results = self.read()
        self.assertEqual(list(results), [case["id"] for case in report["cases"]])
        failed = {name for name, result in results.items() if result and isinstance(result[0], Failure)}
        self.assertEqual(failed, set(report["comparison"]["worse"]))

    def test_markup_stays_text(self):
        self.run_with_markup("--junit", self.folder / "junit.xml")
        results = self.read()
        self.assertEqual(results[MARKUP][0].type, "schema")
        self.assertIsInstance(results["2"][0], Skipped)
        self.assertEqual(results["2"][0].text, f"review: {MARKUP}")


if __name__ == "__main__":
    unittest.main()
