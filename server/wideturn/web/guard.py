"""Which requests are let in, and whom they are from. Outside Flask, which sockets never reach."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response
from werkzeug.middleware.proxy_fix import ProxyFix

from wideturn.web import websocket
from wideturn.web.sharing import Sharing

_NOT_SHARED = (
    "Wideturn does not answer to that name. Its GM can let you in under Invite; "
    "on a server, see --lan and --public-url."
)
_OTHER_SITE = "That request came from another site. Behind a proxy, set --public-url."


def guarded(direct: WSGIApplication, sharing: Sharing) -> WSGIApplication:
    address, proxied = sharing.address, ProxyFix(direct)

    def pick(environ: WSGIEnvironment) -> WSGIApplication:
        host = environ.get("HTTP_HOST", "")
        if not address.accepts_host(host):
            return Response(_NOT_SHARED, 403, mimetype="text/plain")
        if not address.accepts_origin(environ.get("HTTP_ORIGIN"), host):
            return Response(_OTHER_SITE, 403, mimetype="text/plain")
        if address.public_url:
            return proxied
        # A tunnel's program runs on this computer, and may pass on any host name.
        forwarded = "HTTP_X_FORWARDED_FOR" in environ and environ["REMOTE_ADDR"] == "127.0.0.1"
        if not (forwarded or address.is_tunnel(host)):
            return direct
        if not address.tunnel_url:
            return direct if address.lan_url else Response(_NOT_SHARED, 403, mimetype="text/plain")
        if connection := environ.get(websocket.SOCKET):
            sharing.tunnelled.add(connection)
        return proxied if forwarded else direct

    def app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return pick(environ)(environ, start_response)

    return app
