import re
import socket
import subprocess
import sys
import urllib.request

import ifaddr
import pytest

from builder.desktop import server
from builder.desktop.addresses import addresses
from builder.model.findings import MusterError

# The adapter's name, the connection's name and the address, as ifaddr gives them.
LINUX = [
    (name, name, number)
    for name, number in [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "169.254.1.1"),
        ("wlan0", "192.168.1.20"),
    ]
]
WINDOWS = [
    ("Some Adapter #2", "vEthernet (Default Switch)", "172.28.0.1"),
    ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
    ("Hyper-V Virtual Ethernet Adapter", "Ethernet 3", "172.20.0.1"),
    ("Intel(R) Wireless-AC 9560", "Wi-Fi", "192.168.1.20"),
]


def plug_in(monkeypatch, found):
    adapters = [ifaddr.Adapter(a, a, [ifaddr.IP(ip, 24, name)]) for a, name, ip in found]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize("found", [LINUX, WINDOWS])
def test_phones_are_sent_to_the_real_adapter(monkeypatch, found):
    plug_in(monkeypatch, found)
    assert addresses()[0].number == "192.168.1.20"


def test_the_player_can_choose_another_address(monkeypatch, muster):
    plug_in(monkeypatch, WINDOWS)
    monkeypatch.setattr(server.Server, "run", lambda _: None)
    listen = server.listen
    monkeypatch.setattr(server, "listen", lambda _, *rest: listen(server.LOOPBACK, *rest))
    said = muster("serve", "--port", 0, "--address", "192.168.56.1").stdout
    assert re.search(r"read them at http://192\.168\.56\.1:\d+/p/", said)
    assert "try --address with 192.168.1.20 (Wi-Fi), 172.28.0.1" in said


def test_an_address_that_is_not_this_computers_is_refused(monkeypatch, muster):
    plug_in(monkeypatch, LINUX)
    result = muster("serve", "--address", "192.0.2.9")
    assert result.exit_code == 2
    assert "Use 192.168.1.20 (wlan0) or 172.17.0.1 (docker0)." in result.stderr


def test_a_taken_port_gives_way_to_a_free_one():
    with server.listen(server.LOOPBACK, 0, insist=False) as first:
        port = first.getsockname()[1]
        with server.listen(server.LOOPBACK, port, insist=False) as second:
            assert second.getsockname()[1] != port


def test_a_port_that_answers_is_taken_even_where_the_system_would_share_it(monkeypatch):
    with server.listen(server.LOOPBACK, 0, insist=False) as first:
        monkeypatch.setattr(socket.socket, "bind", lambda *_: None)
        monkeypatch.setattr(socket.socket, "listen", lambda *_: None)
        with pytest.raises(MusterError, match="is taken"):
            server.listen(server.LOOPBACK, first.getsockname()[1], insist=True)


def test_the_command_serves():
    with subprocess.Popen(
        [sys.executable, "-m", "builder", "serve", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            assert (
                b"Start a new list"
                in urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).read()
            )
        finally:
            process.kill()
