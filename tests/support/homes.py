"""Two homes, each behind a router that hides it, and a relay on the network between them.

All of it is in network namespaces that are made here, and that have no way out.
"""

import json
import subprocess
import sys
from pathlib import Path

from tests.support.namespace import private_network

RELAY_HOST, RELAY_PORT = "203.0.113.1", 3340
RELAY = f"http://{RELAY_HOST}:{RELAY_PORT}"

_ROUTER_RULES = """
table ip router {
    chain forwarded_ports { type nat hook prerouting priority dstnat; }
    chain hide { type nat hook postrouting priority srcnat; oifname "wan" masquerade; }
    chain shut { type filter hook input priority filter; iifname "wan" ct state new drop; }
}
"""
_COMPUTER_RULES = """
table ip computer {
    set contacts { type ipv4_addr . inet_proto . inet_service; flags dynamic; }
    chain note {
        type filter hook output priority filter
        oifname "lan" meta l4proto { tcp, udp } add @contacts { ip daddr . meta l4proto . th dport }
    }
}
"""


class Machine:
    def __init__(self, stack, words):
        self._stack, self.words = stack, words

    def run(self, *command, script=None):
        done = subprocess.run([*self.words, *command], input=script, text=True, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def ip(self, *lines):
        self.run("ip", "-batch", "-", script="\n".join(lines))

    def start(self, *command):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = self._stack.enter_context(subprocess.Popen([*self.words, *command], **pipes))
        self._stack.callback(process.kill)
        return process

    def serve(self, script, *arguments):
        """One of the servers beside this file. Each prints a line once it is listening."""
        server = self.start(sys.executable, str(Path(__file__).with_name(script)), *arguments)
        assert server.stdout.readline() == "ready\n", server.stderr.read()
        return server

    def plug_into(self, switch, own_name, its_name):
        """By a cable to the other machine's bridge, which is called `lan`."""
        number = switch.words[1].removeprefix("--target=")
        self.ip(f"link add name {own_name} up type veth peer name {its_name} netns {number}")
        switch.ip(f"link set dev {its_name} master lan up")

    def contacts(self):
        """Each address, protocol and port to which a computer has sent anything."""
        listed = json.loads(self.run("nft", "--json", "list", "set", "ip", "computer", "contacts"))
        return {tuple(each["concat"]) for each in listed["nftables"][-1]["set"].get("elem", [])}


class Homes:
    """`computers[home][place]` is plugged into `routers[home]` by the cable `port{place}`."""

    def __init__(self, stack, namespace):
        self._stack = stack
        self.internet = Machine(stack, namespace)
        self._add_bridge(self.internet, RELAY_HOST)
        self.routers = [self._router(home) for home in range(2)]
        self.computers = [[self._computer(home, place) for place in range(2)] for home in range(2)]

    def start_relay(self):
        return self.internet.serve("relay.py", RELAY_HOST, str(RELAY_PORT))

    def start_upnp(self, home):
        return self.routers[home].serve("upnp.py", f"192.168.{home}.1", f"203.0.113.1{home}")

    def _machine(self):
        words = self._stack.enter_context(private_network(self.internet.words))
        return Machine(self._stack, words)

    def _add_bridge(self, machine, address):
        machine.ip(
            "link add name lan up type bridge mcast_snooping 0", f"addr add {address}/24 dev lan"
        )

    def _router(self, home):
        router = self._machine()
        router.plug_into(self.internet, "wan", f"line{home}")
        router.ip(f"addr add 203.0.113.1{home}/24 dev wan")
        self._add_bridge(router, f"192.168.{home}.1")
        router.run("sh", "-c", "echo 1 >/proc/sys/net/ipv4/ip_forward")
        router.run("nft", "-f", "-", script=_ROUTER_RULES)
        return router

    def _computer(self, home, place):
        computer = self._machine()
        computer.plug_into(self.routers[home], "lan", f"port{place}")
        address, gateway = f"192.168.{home}.1{place}", f"192.168.{home}.1"
        computer.ip(f"addr add {address}/24 dev lan", f"route add default via {gateway}")
        computer.run("nft", "-f", "-", script=_COMPUTER_RULES)
        return computer
