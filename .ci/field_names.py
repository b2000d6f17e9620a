"""A mypy plugin that checks the fields given to `replace` and to `Play.change`.

mypy already does this for `dataclasses.replace`, so that check is borrowed.
"""

from collections.abc import Callable

from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.plugins.dataclasses import replace_function_sig_callback
from mypy.types import FunctionLike


def _as_replace(call: MethodSigContext) -> FunctionLike:
    plain = FunctionSigContext(call.args, call.default_signature, call.context, call.api)
    return replace_function_sig_callback(plain)


class FieldNames(Plugin):
    def get_function_signature_hook(
        self, fullname: str
    ) -> Callable[[FunctionSigContext], FunctionLike] | None:
        return replace_function_sig_callback if fullname == "msgspec.structs.replace" else None

    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], FunctionLike] | None:
        return _as_replace if fullname.endswith(".Play.change") else None


def plugin(version: str) -> type[Plugin]:
    return FieldNames
