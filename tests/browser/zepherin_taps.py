"""An ordinary round of Zepherin, by tapping."""

import re

NAMES = ["Ann", "Ben", "Cal"]


def play_round(phone):
    """Ann and Cal lay their contracts, and Ben does not."""
    phone.sees("Peg board")
    before = phone.page.locator("flt-semantics-host").aria_snapshot()
    peg = int(re.search(r"Ann on contract (\d+)", before)[1]) + 1
    phone.tap("Ann", "Cal", "End round")
    phone.sees(f"Ann on contract {peg}, Ben on contract 1, Cal on contract {peg}")
