"""A browser's line to the server, which a test can silence or cut."""

from contextlib import contextmanager


class Wire:
    def __init__(self, person):
        self.upgrades = 0
        self.silent = False
        """Replies vanish while the socket stays open, as when it dies unnoticed."""
        self._sockets = []
        self._held = None
        person.context.route_web_socket("**/socket.io/**", self._open)

    def _open(self, page_side):
        server_side = page_side.connect_to_server()
        self._sockets.append(page_side)

        def to_page(message):
            # A page that has had a websocket opens its next connection on one.
            if message.startswith("0{"):
                self.upgrades += 1
            if self._held is not None:
                self._held.append(message)
            elif not self.silent:
                page_side.send(message)

        def to_server(message):
            if message == "5":
                self.upgrades += 1
            server_side.send(message)

        server_side.on_message(to_page)
        page_side.on_message(to_server)

    def wait_for_websocket(self, person):
        for _ in range(2000):
            if self.upgrades:
                return
            person.settle()
        raise AssertionError("The page never moved to a websocket.")

    def cut(self):
        self._sockets[-1].close()

    @contextmanager
    def lagging(self, person):
        """Replies come only when the block ends."""
        self.wait_for_websocket(person)
        self._held = []
        yield
        while self._held:
            self._sockets[-1].send(self._held.pop(0))
        self._held = None

    @contextmanager
    def down(self, person):
        """No network at all, until the block ends."""
        self.wait_for_websocket(person)
        person.context.set_offline(True)
        self.upgrades = 0
        self.cut()
        yield
        person.context.set_offline(False)
