"""Headless Chromium, driven through its DevTools protocol on a pair of pipes."""

import base64
import itertools
import json
import os
import signal
import subprocess
import time

from harness import PATIENCE

# The protocol is on descriptors 3 and 4. Chromium's own sandbox cannot start as root or in most containers.
COMMAND = """exec chromium --headless --no-sandbox --disable-gpu --disable-dev-shm-usage --remote-debugging-pipe \
    --disable-background-networking --disable-component-update --no-first-run --no-proxy-server \
    --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$0" 3<&0 4>&1 </dev/null >/dev/null 2>&1"""


class Browser:
    def __init__(self, profile):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(["sh", "-c", COMMAND, profile], start_new_session=True, **pipes)
        self.numbers, self.unread, self.events, self.session = itertools.count(1), b"", [], {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in "Runtime", "Network", "Log":
            self.call(f"{domain}.enable")
        self.resize(1280, 720)

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()

    def call(self, method, **params):
        number = next(self.numbers)
        self.process.stdin.write(
            json.dumps({"id": number, "method": method, "params": params, **self.session}).encode()
        )
        self.process.stdin.write(b"\0")
        self.process.stdin.flush()
        while True:
            while b"\0" not in self.unread:
                more = self.process.stdout.read1()
                assert more, "Chromium has ended"
                self.unread += more
            line, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(line)
            if message.get("id") == number:
                assert "result" in message, message
                return message["result"]
            self.events.append(message)

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def ask(self, expression):
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)[
            "result"
        ].get("value")

    def until(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not (value := self.ask(expression)):
            assert time.monotonic() < deadline, (
                f"never saw {expression}: {self.ask('[document.title, location.hash, message.textContent]')}"
            )
            time.sleep(0.05)
        return value

    def open(self, path, link=""):
        self.call("Page.navigate", url=path.as_uri() + link)
        self.until("document.title.startsWith('spar: ')")

    def resize(self, width, height, scale=1):
        self.call(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=scale, mobile=False
        )

    def become_phone(self, width, height, scale):
        self.call("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.call(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=scale, mobile=True
        )

    def touch(self, *moments):
        """Each moment lists where the fingers are."""
        for index, fingers in enumerate([*moments, []]):
            kind = "touchStart" if index == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
            self.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)
            self.wait_for_pictures(1)
        self.wait_for_pictures()

    def tap(self, x, y):
        self.touch([(x, y)])

    def wait_for_pictures(self, count=3):
        for _ in range(count):
            self.ask("new Promise(requestAnimationFrame)")

    def press(self, key, code, number):
        for kind in "rawKeyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key, code=code, windowsVirtualKeyCode=number)

    def drag(self, start, end):
        for kind, (x, y) in ("mouseMoved", start), ("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
            self.wait_for_pictures()

    def pixels(self):
        """Four bytes for each, red first."""
        script = """new Promise((give) => {
            const reader = new FileReader();
            reader.onload = () => give(reader.result.split(",")[1]);
            const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
            copy.drawImage(canvas, 0, 0);
            const image = copy.getImageData(0, 0, canvas.width, canvas.height);
            reader.readAsDataURL(new Blob([image.data]));
        })"""
        return base64.b64decode(self.ask(script))

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
