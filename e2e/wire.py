"""A browser's line to the server, which a test can silence or cut."""

from contextlib import contextmanager


class Wire:
    def __init__(self, person):
        self.upgrades = 0
        self.silent = False
        """Replies vanish while the socket stays open, as when it dies unnoticed."""
        self._sockets = []
        person.context.route_web_socket("**/socket.io/**", self._open)

    def _open(self, page_side):
        server_side = page_side.connect_to_server()
        self._sockets.append(page_side)

        def to_page(message):
            if not self.silent:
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
    def down(self, person):
        """No network at all, until the block ends."""
        self.wait_for_websocket(person)
        person.context.set_offline(True)
        self.upgrades = 0
        self.cut()
        yield
        person.context.set_offline(False)
