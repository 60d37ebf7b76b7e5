"""The code samples in docs/, for tests that run them."""

import re

from harness import ROOT


def samples(page):
    return re.findall(r"^```\w*\n(.*?)^```$", (ROOT / "docs" / page).read_text(), re.MULTILINE | re.DOTALL)


def sample(page, words):
    """The one sample on the page that holds these words."""
    (found,) = [text for text in samples(page) if words in text]
    return found
