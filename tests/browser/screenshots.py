"""Makes the README's strip from the running app: python -m tests.browser.screenshots"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from companion.cards import parse_cards
from companion.mythical.entries import Mix
from companion.neptune.entries import Deal
from companion.zepherin.entries import EndRound
from tests.browser import sirens_taps
from tests.browser.chromium import PHONE, launch_options
from tests.browser.driver import ROOT, Phone, Server
from tests.browser.mythical_taps import NAMES
from tests.playing import hand

GAP = 24
NIGHT = [
    hand(0, s1=15, s2=0, s3=7),
    hand(1, s0=4, s2=22, s3=10),
    hand(2, s0=9, s1=6, s3=18),
    hand(1, s0=12, s2=5, s3=3),
    Mix(2),
]


def scenes(server, phone):
    night = server.series("mythical", NAMES, NIGHT)
    phone.open(server.link)
    yield
    phone.go(night)
    phone.sees("Who went out?")
    yield
    phone.go("/referee/mythical")
    phone.tap(*(card.spoken for card in parse_cards("QS QH QD 6H 7H 8H 9H 10H KS KD")))
    yield
    phone.go(server.series("neptune", NAMES, [Deal(0)]))
    phone.tap("2 cards", "7", "2 cards", "3", "king")
    yield
    rounds = [EndRound(laid) for laid in ((0, 1), (0, 2), (0, 1, 2, 3), (0, 2), (1, 3), (0,))]
    phone.go(server.series("zepherin", NAMES, rounds))
    phone.sees("Peg board")
    phone.tap("Aoife", "Ciara")
    yield
    phone.go(server.series("sirens", NAMES[:2]))
    phone.tap("Enter songs")
    sirens_taps.describe_song(phone)
    phone.tap("Known card", *reversed(sirens_taps.CARDS))
    yield


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        server = Server(Path(scratch) / "data").start()
        browser = playwright.chromium.launch(**launch_options())
        phone = Phone(browser.new_page(**PHONE, device_scale_factor=1.5))
        try:
            shots = [Image.open(io.BytesIO(phone.screenshot())) for _ in scenes(server, phone)]
        finally:
            server.kill()
    width, height = shots[0].size
    strip = Image.new("RGBA", ((width + GAP) * len(shots) - GAP, height))
    for at, shot in enumerate(shots):
        strip.paste(shot, (at * (width + GAP), 0))
    strip.save(ROOT / "docs" / "screens.png", optimize=True)
