"""Large files, and sending them."""

import zipfile
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pyvips
import requests


def plain_picture(width, height, ending=".png"):
    return (pyvips.Image.black(width, height, bands=3) + 90).cast("uchar").write_to_buffer(ending)


def nested_lists(count):
    """A small ZIP that unpacks to that many lists, with few commas among them."""
    out, nest = BytesIO(), b"[" * 100 + b"]" * 100
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("table.json", b"[" + b",".join([nest] * (count // 100)) + b"]")
    return out.getvalue()


def upload(server, data):
    return requests.post(f"{server.url}/api/files", data, timeout=300)


def all_at_once(server, files):
    with ThreadPoolExecutor(len(files)) as pool:
        return list(pool.map(lambda data: upload(server, data), files))
