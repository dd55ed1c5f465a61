"""An nginx of the test's own, with TLS, on loopback."""

import re
import socket
import ssl
import subprocess
import time

import httpx

from tests.support import ROOT

MANUAL = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/remote.md").read_text("utf-8"), re.DOTALL)[1]
# With nginx's defaults: it puts the server's own Host in, and adds no header.
BARE = re.sub(r" *proxy_set_header.*\n", "", MANUAL)
_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
_CERTIFY = """openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2
    -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"""


class Proxy:
    def __init__(self, nginx, folder):
        self._nginx, self._folder, self._process = nginx, folder, None
        # Bound until nginx starts, so that no server of the test is given the same port.
        self._reserved = socket.create_server(("127.0.0.1", 0))
        self._port = self._reserved.getsockname()[1]
        self.url = f"https://localhost:{self._port}"
        subprocess.run(_CERTIFY.split(), cwd=folder, check=True, capture_output=True)

    def start(self, server, block=MANUAL):
        for example, own in {
            "listen 443": f"listen 127.0.0.1:{self._port}",
            "fight.example.org": "localhost",
            "/etc/ssl/fight": str(self._folder),
            "http://127.0.0.1:8765": server.url,
        }.items():
            assert example in block
            block = block.replace(example, own)
        folders = "".join(f"{each}_temp_path {each};" for each in _FOLDERS)
        (self._folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ {folders} {block} }}"
        )
        self._reserved.close()
        self._process = subprocess.Popen(
            [self._nginx, "-p", self._folder, "-c", "nginx.conf", "-e", "stderr"]
        )
        while not (self._folder / "pid").exists():  # which it writes once it listens
            assert self._process.poll() is None
            time.sleep(0.01)

    def client(self, **how):
        trusted = ssl.create_default_context(cafile=self._folder / "fullchain.pem")
        return httpx.Client(base_url=self.url, verify=trusted, trust_env=False, timeout=30, **how)

    def stop(self):
        self._reserved.close()
        if self._process:
            self._process.terminate()
            self._process.wait(20)
