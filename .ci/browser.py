"""Opens the classic report in headless Chromium, types hands into its box and checks the answers."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ANSWERS: dict[str, str] = {
    "8 3 8 3": "8/(3-8/3)",
    "♠A ♥5 ♦5 ♣5": "(5-1/5)*5",
    "１０１０４４": "(10*10-4)/4",
    "1,1,1,1": "no solution",
    "11128": "1 2 8 11",
    "1 3 8 14": "can't deal",
    "<b>1</b> 2 3 4": "<B>1</B> is not a card",
}
FLAGS: list[str] = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
).split()


class Page:
    """One tab, driven by the DevTools protocol."""

    def __init__(self, pipe: socket.socket, url: str) -> None:
        self.pipe, self.received, self.session = pipe, b"", {}
        target = self.call("Target.createTarget", url=url)
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        while not self.evaluate("location.protocol == 'file:' && document.readyState == 'complete'"):
            time.sleep(0.1)

    def call(self, method: str, **params: Any) -> dict[str, Any]:
        self.pipe.sendall(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0")
        while True:
            while b"\0" not in self.received:
                self.received += self.pipe.recv(1 << 16) or sys.exit("Chromium closed")
            message, self.received = self.received.split(b"\0", 1)
            if "id" in (reply := json.loads(message)):
                return reply.get("result", {})

    def evaluate(self, expression: str) -> Any:
        return self.call("Runtime.evaluate", expression=expression).get("result", {}).get("value")

    def type(self, text: str) -> None:
        self.evaluate("document.querySelector('input').focus(); document.querySelector('input').select()")
        for key in text:
            self.call("Input.dispatchKeyEvent", type="char", text=key)


def check(page: Page) -> None:
    for typed, expected in ANSWERS.items():
        page.type(typed)
        answer = page.evaluate("document.querySelector('output').textContent")
        assert expected in answer, f"typing {typed} gave {answer!r}"
    page.call("Emulation.setDeviceMetricsOverride", width=360, height=740, deviceScaleFactor=1, mobile=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360, "the page is wider than a phone"
    print(f"The report answered {len(ANSWERS)} hands and fits a phone.")


def main() -> None:
    ours, theirs = socket.socketpair()
    profile = tempfile.mkdtemp()
    # Chromium's sandbox refuses to start as root.
    flags = [*FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.getuid() == 0 else [])]
    # The protocol runs over descriptors 3 and 4.
    command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&0', "sh", *flags]
    with subprocess.Popen(command, stdin=theirs, stderr=subprocess.DEVNULL) as browser:
        theirs.close()
        try:
            check(Page(ours, Path(sys.argv[1]).resolve().as_uri()))
        finally:
            browser.terminate()
    shutil.rmtree(profile, ignore_errors=True)


if __name__ == "__main__":
    main()
