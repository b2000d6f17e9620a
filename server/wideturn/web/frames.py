"""A websocket's short text frames (RFC 6455, section 5.2), for `websocket.py`'s short way."""

import struct

_TEXT, _LAST, _MASKED = 0x01, 0x80, 0x80
_LENGTH_BYTES = {126: 2, 127: 8}


def framed(text: bytes) -> bytes | None:
    """As a server sends it, unless it is a long one."""
    if len(text) < 126:
        return struct.pack("!BB", _LAST | _TEXT, len(text)) + text
    return struct.pack("!BBH", _LAST | _TEXT, 126, len(text)) + text if len(text) < 2**16 else None


class FrameCount:
    """Follows where a client's frames begin. It gives up at anything unusual."""

    def __init__(self) -> None:
        self._unread: int | None = 0
        """The bytes of the current frame that are still to come."""

    def lone_text(self, data: bytes) -> bytes | None:
        """Must be shown all that is read. Gives the message, if this is exactly one of text."""
        if (at := self._unread) is None:
            return None
        starts = []
        while at < len(data):
            flags, length = data[at : at + 2].ljust(2, b"\0")
            mask = at + 2 + _LENGTH_BYTES.get(length := length ^ _MASKED, 0)
            if not flags & _LAST or length & _MASKED or mask > len(data):
                self._unread = None
                return None
            starts.append(at)
            at = mask + 4 + (length if length < 126 else int.from_bytes(data[at + 2 : mask]))
        self._unread = at - len(data)
        if starts != [0] or self._unread or data[0] != _LAST | _TEXT:
            return None
        payload = data[mask + 4 :]
        key = (data[mask : mask + 4] * (len(payload) // 4 + 1))[: len(payload)]
        return (int.from_bytes(payload) ^ int.from_bytes(key)).to_bytes(len(payload))
