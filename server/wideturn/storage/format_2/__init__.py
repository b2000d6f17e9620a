"""From format 1 to format 2, in plain JSON, so that no later change to the game can alter it."""

from typing import Any

Json = dict[str, Any]
