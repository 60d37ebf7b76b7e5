"""Every link in the README, the changelog and the manual leads to a file, and to a heading in it."""

import re
import unittest
from urllib.parse import unquote

from harness import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/*.md")]


def prose(page):
    return re.sub(r"(?ms)^(`{3,}).*?^\1$", "", page.read_text())


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    found = re.findall(r'\]\(([^)\s]+)\)|(?:src|href)="(.*?)"', re.sub("`.*?`", "", prose(page)))
    return [link for link in map("".join, found) if not re.match(r"\w+:", link)]


def resolves(page, link):
    path, _, anchor = unquote(link).partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


class Links(unittest.TestCase):
    maxDiff = None

    def test_links_resolve(self):
        found = [(page, link) for page in PAGES for link in links(page)]
        self.assertIn((ROOT / "docs/tutorial.md", "building.md#installing"), found)
        broken = [f"{page.relative_to(ROOT)}: {link}" for page, link in found if not resolves(page, link)]
        self.assertEqual(broken, [])

    def test_a_broken_link_is_seen(self):
        for link in "absent.md", "building.md#absent", "#installing":
            self.assertFalse(resolves(ROOT / "docs/tutorial.md", link))


if __name__ == "__main__":
    unittest.main()
