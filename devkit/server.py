"""Start the real app on loopback, and a browser to look at it. Tests use these too."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from visrec.ui.site import SITE

VISREC = (sys.executable, "-m", "visrec", "--no-browser", "--port")
CHROMIUM = shutil.which(os.environ.get("VISREC_CHROMIUM", "chromium"))
CHROMIUM_FLAGS = (
    "--host-resolver-rules=MAP classroom.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--enable-unsafe-swiftshader",  # WebGL without a graphics card
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
)
SETTLED = Path(__file__).with_name("settled.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Server:
    url: str
    pid: int
    log: Path

    def wait_until_warm(self) -> None:
        self._printed("Every lab is ready")

    @property
    def owner_link(self) -> str:
        """The path of the private link."""
        return self._printed(r"/visrec/owner/\S+")

    def _printed(self, pattern: str, seconds: float = 240) -> str:
        deadline = time.monotonic() + seconds
        while not (found := re.search(pattern, self.log.read_text())):
            if time.monotonic() > deadline:
                raise TimeoutError(self.log.read_text())
            time.sleep(0.2)
        return found[0]


@contextlib.contextmanager
def serve(
    *flags: str, command: Sequence[str] = VISREC, cwd: Path | None = None
) -> Iterator[Server]:
    """Run `command`, a free port's number and `flags`, until the block ends."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w") as log:
        process = subprocess.Popen([*command, str(port), *flags], stdout=log, stderr=log, cwd=cwd)
        server = Server(f"http://127.0.0.1:{port}", process.pid, Path(log.name))
        try:
            deadline = time.monotonic() + 120
            while not _is_listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{server.log.read_text()}")
                time.sleep(0.05)
            yield server
        finally:
            process.kill()
            process.wait()


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)


def settle(page: Page, seconds: float = 120) -> None:
    """Wait until the page has had its answer and stayed finished, and its pictures are there."""
    page.wait_for_function(SETTLED, polling=25, timeout=seconds * 1000)


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def patched(*changes: str, streamlit: bool = False, warm: bool = False) -> tuple[str, ...]:
    """A command for `serve` that skips the warm-up, after changes like "waiting.QUIET_SECONDS = 0".

    With `streamlit`, it takes the flags of `streamlit run`. With `warm`, it does warm up.
    """
    modules = "from visrec.ui.server import cache, internals, launcher, startup, waiting, warm_up"
    modules += ", workspace"
    code = "\n".join([modules, "" if warm else "warm_up.start = lambda: None", *changes])
    if streamlit:
        code += "\nfrom streamlit.web.cli import main; main()"
        return sys.executable, "-c", code, "run", str(SITE / "app.py"), "--server.port"
    return sys.executable, "-c", code + "\nlauncher.main()", "--no-browser", "--port"
