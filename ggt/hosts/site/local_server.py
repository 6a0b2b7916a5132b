"""Serve a built site to this computer, or to the phones around it. It runs nothing for them."""

import asyncio
import mimetypes
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address
from operator import itemgetter

import ifaddr
import segno
from tornado import httpserver, web

from ggt.hosts import serving
from ggt.hosts.site.site_files import Files
from ggt.text.catalogue import _

#: The MIME types that must be right. On Windows, `mimetypes` reads what other programs change.
_TYPES = {"js": "text/javascript", "css": "text/css"}
#: How the names begin of the adapters that lead to containers, virtual machines and tunnels.
_VIRTUAL = ("docker", "br-", "veth", "vir", "vm", "vbox", "hyper-v", "tun", "utun", "tailscale")


class _Built(web.RequestHandler):
    """Answers from the build in memory, so no path can lead to any other file."""

    def initialize(self, files: Files) -> None:
        self._files = files

    def get(self, path: str) -> None:
        path = path or "index.html"
        if path not in self._files:
            raise web.HTTPError(404)
        kind = _TYPES.get(path.rpartition(".")[2]) or mimetypes.guess_type(path)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        # These are named by their content, and a phone on plain HTTP has no other way to keep them.
        lasting = path.startswith(("static/", "pictures/"))
        self.set_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-cache")
        self.write(self._files[path])

    head = get


def serve_site(files: Files, listener: socket.socket, share: bool, open_browser: bool) -> None:
    """Serve until Ctrl-C."""

    async def run() -> None:
        site = web.Application([("/(.*)", _Built, {"files": files})], log_function=lambda _: None)
        httpserver.HTTPServer(site, max_body_size=1).add_sockets([listener])
        port = listener.getsockname()[1]
        if share:
            addresses = own_addresses(ifaddr.get_adapters())
            invite([f"http://{address}:{port}/" for address in addresses])
        serving.announce(f"http://{serving.HOST}:{port}/", open_browser)
        await asyncio.Event().wait()

    with suppress(KeyboardInterrupt):
        asyncio.run(run())


def own_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """This computer's addresses, the likeliest to be on the home's network first."""
    ranked = []
    for adapter in adapters:
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                rank = virtual, not address.is_private, not str(address).startswith("192.168.")
                ranked.append((rank, str(address)))
    return [address for _rank, address in sorted(ranked, key=itemgetter(0))]


def invite(addresses: list[str]) -> None:
    """Show the first address as a QR code, and the others in words."""
    if not addresses:
        print(_("This computer is on no network, so no phone can reach it. Join one, and retry."))
        return
    print(_("On a phone on the same network, scan this or type the address:"), end="\n\n")
    segno.make_qr(addresses[0]).terminal()
    print(f"\n    {addresses[0]}\n")
    if others := addresses[1:]:
        print(_("If that does not open, try: {addresses}").format(addresses="  ".join(others)))
    print(_("If a firewall asks, allow it. Anyone on this network can read the site."), end="\n\n")
