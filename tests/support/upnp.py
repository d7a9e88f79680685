"""Stands in for a router that opens ports on request: `python upnp.py INSIDE OUTSIDE`.

It prints each request that has arguments, as JSON.
"""

import json
import socket
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from xml.etree import ElementTree

INSIDE, OUTSIDE = sys.argv[1:]
SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
PORT_KEYS = ["RemoteHost", "ExternalPort", "Protocol"]
MAPPING_KEYS = [
    "InternalPort",
    "InternalClient",
    "Enabled",
    "PortMappingDescription",
    "LeaseDuration",
]
ACTIONS = {"AddPortMapping": PORT_KEYS + MAPPING_KEYS, "DeletePortMapping": PORT_KEYS}


def tag(name, *contents):
    return f"<{name}>{''.join(contents)}</{name}>"


def description():
    parts = tag("serviceType", SERVICE), tag("SCPDURL", "/actions"), tag("controlURL", "/act")
    return tag("root", tag("device", tag("serviceList", tag("service", *parts))))


def action(name):
    inputs = (
        tag("argument", tag("name", f"New{it}"), tag("direction", "in")) for it in ACTIONS[name]
    )
    return tag("action", tag("name", name), tag("argumentList", *inputs))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        actions = tag("scpd", tag("actionList", *map(action, ACTIONS)))
        self._answer(actions if self.path == "/actions" else description())

    def do_POST(self):
        call = ElementTree.fromstring(self.rfile.read(int(self.headers["Content-Length"])))[0][0]
        name, asked = call.tag.partition("}")[2], {it.tag[len("New") :]: it.text for it in call}
        if asked:
            print(json.dumps({"action": name, **asked}), flush=True)
        if name == "AddPortMapping":
            rule = "udp dport {ExternalPort} dnat to {InternalClient}:{InternalPort}".format(
                **asked
            )
            subprocess.run(["nft", f"add rule ip router forwarded_ports {rule}"], check=True)
        result = tag(f"{name}Response", tag("NewExternalIPAddress", OUTSIDE))
        self._answer(tag("Envelope", tag("Body", result)))

    def log_message(self, *_):
        pass

    def _answer(self, text):
        self.send_response(200)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())


def answer_searches(location):
    searches = socket.socket(type=socket.SOCK_DGRAM)
    searches.bind(("", 1900))
    group = socket.inet_aton("239.255.255.250") + socket.inet_aton(INSIDE)
    searches.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
    print("ready", flush=True)
    while True:
        _, asker = searches.recvfrom(2000)
        searches.sendto(f"HTTP/1.1 200 OK\r\nLOCATION: {location}\r\n\r\n".encode(), asker)


if __name__ == "__main__":
    server = ThreadingHTTPServer((INSIDE, 0), Handler)
    Thread(target=server.serve_forever, daemon=True).start()
    answer_searches(f"http://{INSIDE}:{server.server_port}/")
