"""Browsers that one test leaves to the next. Fetching the scripts anew is half a page's cost."""

import re
from collections import defaultdict
from functools import partial
from urllib.parse import urlsplit

from playwright.sync_api import Error

from e2e.person import Person

_PASSING = re.compile(
    r"goto|reload|go_back|go_forward|locator|get_by_.*|evaluate|wait_for_.*|expect_.*|title"
    r"|press|type|insert_text|up"
)
"""The methods that leave nothing behind. A call of any other retires that browser."""


class Spare(Person):
    """Notes whatever a test does to her that would outlast a page."""

    def __init__(self, browser, device):
        super().__init__(browser, device)
        self.device, self._first_page = device, self.page
        self._devtools = self.context.new_cdp_session(self.page)

    def watch(self):
        self._altered, self._origins = False, set()
        self.page.on("framenavigated", lambda frame: self._origins.add(urlsplit(frame.url)[:2]))
        for target in (self.context, self.page, self.page.keyboard):
            for name, method in vars(type(target)).items():
                if callable(method) and not (name[0] == "_" or _PASSING.fullmatch(name)):
                    setattr(target, name, partial(self._alter, getattr(target, name)))

    def _alter(self, method, *arguments, **options):
        self._altered = True
        return method(*arguments, **options)

    def forget(self, url):
        """Leaves her only the cached scripts. Says whether that could be done."""
        at_home = self._origins <= {urlsplit(url)[:2], ("about", "")}
        if self._altered or not at_home or self.context.pages != [self._first_page]:
            return False
        try:
            self.page.goto(f"{url}/healthz")
            self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
            self.page.goto("about:blank")
            self.page.mouse.move(-1, -1)
            self.page.mouse.up()
            self._devtools.send("Page.resetNavigationHistory")
        except Error:
            return False
        self.errors.clear()
        return True


class Spares:
    def __init__(self, browser, url):
        self._browser, self._url, self._idle = browser, url, defaultdict(list)

    def take(self, device, prepare):
        if self._idle[device]:
            return self._idle[device].pop()
        one = Spare(self._browser, device)
        prepare(one)
        one.watch()
        return one

    def put_away(self, one):
        if isinstance(one, Spare) and one.forget(self._url):
            self._idle[one.device].append(one)
        else:
            one.context.close()
