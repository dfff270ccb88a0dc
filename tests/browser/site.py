"""The phone-only app, served as a static host would: from a sub-path, with no special headers."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.browser.chromium import PHONE, launch_options
from tests.browser.driver import Phone

SUB_PATH = "/someone/companion/"


class Site:
    def __init__(self, folder):
        self.folder = folder
        self.port = 0
        self.asked = []

    def start(self):
        site = self

        class Files(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = str(site.folder)
                site.asked.append(path)
                return super().translate_path(path.replace(SUB_PATH, "/", 1))

            def log_message(self, *_):
                pass

        self.http = ThreadingHTTPServer(("127.0.0.1", self.port), Files)
        # A browser drops its other downloads when one fails.
        self.http.handle_error = lambda *_: None
        self.port = self.http.server_port
        self.link = f"http://127.0.0.1:{self.port}{SUB_PATH}"
        threading.Thread(target=self.http.serve_forever, daemon=True).start()
        return self

    def stop(self):
        self.http.shutdown()
        self.http.server_close()


def open_profile(playwright, folder, **options):
    """A browser whose storage lasts from one start to the next."""
    context = playwright.chromium.launch_persistent_context(
        folder, **launch_options(), **PHONE | options
    )
    return Phone(context.pages[0])


def first_visit(phone, link):
    phone.page.goto(link)
    phone.button("Use it in the browser").click(timeout=90_000)
    phone.sees("Start a game")
    return phone
