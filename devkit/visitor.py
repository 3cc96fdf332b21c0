"""A visitor without a browser: it speaks Streamlit's own protocol to a real server."""

import contextlib
import json
import re
import secrets
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Delta_pb2 import Delta
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect
from websockets.typing import Subprotocol

from visrec.data.arrays import Image, resize

BITS = 7
PIECE_BYTES = 2_000_000
TIMEOUT_SECONDS = 300
RESTARTED = ForwardMsg.FINISHED_EARLY_FOR_RERUN


class Visitor:
    """One tab on one page. After each action, `elements` is what that tab shows."""

    def __init__(self, url: str, path: str, query: str = "") -> None:
        self.url, self.path, self.query = url, path, query
        self.session = ""
        self.elements: list[Any] = []
        self._parts: dict[tuple[int, ...], Delta] = {}  # by their places in the page
        self._tabs = self._page_hash = ""
        self.arrived: dict[str, float] = {}  # when each component last came, by its key
        self._poll_seconds: dict[str, float] = {}
        self._http = requests.Session()
        self._http.trust_env = False
        self._http.get(f"{url}/_stcore/health", timeout=TIMEOUT_SECONDS)
        self._token = self._http.cookies["_streamlit_xsrf"] or ""
        self._connection = contextlib.ExitStack()
        self._kept: dict[str, ForwardMsg] = {}
        self.connect()

    def connect(self) -> None:
        """Open the page or, after `disconnect`, resume it."""
        protocols = [Subprotocol(name) for name in ("streamlit", self._token, self.session) if name]
        cookies = "; ".join(f"{each.name}={each.value}" for each in self._http.cookies)
        socket = connect(
            f"ws{self.url.removeprefix('http')}/_stcore/stream",
            subprotocols=protocols,
            additional_headers={"Cookie": cookies},
            max_size=None,
            open_timeout=TIMEOUT_SECONDS,
            ping_interval=None,
            proxy=None,
        )
        self._socket = self._connection.enter_context(socket)
        self.rerun()

    def disconnect(self) -> None:
        """Go silent, as a locked phone or a closed tab does."""
        self._connection.close()

    def find(self, kind: str) -> list[Any]:
        return [getattr(each, kind) for each in self.elements if each.WhichOneof("type") == kind]

    def errors(self) -> list[str]:
        alerts = [alert.body for alert in self.find("alert") if alert.format == alert.ERROR]
        return alerts + [exception.message for exception in self.find("exception")]

    def pictures(self) -> list[str]:
        return [image.url for images in self.find("imgs") for image in images.imgs]

    def fetch(self, picture: str) -> bytes:
        response = self.get(picture)
        response.raise_for_status()
        return response.content

    def open(self, path: str, query: str = "") -> None:
        """Go to another page, with the same workspace."""
        self.path, self.query = path, query
        self.rerun()

    def move_slider(self, value: float, key: str = "") -> None:
        """Move the slider with this key, or else the page's first."""
        state = WidgetState(id=self._id("slider", key))
        state.double_array_value.data.append(value)
        self.rerun(state)

    def open_tab(self, name: str) -> None:
        self.rerun(WidgetState(id=self._tabs, string_value=name))

    def press(self, label: str, **typed: str) -> None:
        """Press a button, after typing into the text fields with these keys."""
        part = next(p for p in self._parts.values() if p.new_element.button.label == label)
        fields = [
            WidgetState(id=self._id("text_input", key), string_value=text)
            for key, text in typed.items()
        ]
        click = WidgetState(id=part.new_element.button.id, trigger_value=True)
        self.rerun(*fields, click, fragment=part.fragment_id)

    def wait_for_the_rest(self) -> None:
        """Follow the work that the page went on without, as its progress bar does."""
        while bars := [
            part
            for part in self._parts.values()
            if part.fragment_id and part.new_element.HasField("progress")
        ]:
            time.sleep(self._poll_seconds.get(bars[0].fragment_id, 1))
            self.rerun(fragment=bars[0].fragment_id)

    def upload(self, name: str, data: bytes) -> None:
        """Give a file to the page's first uploader."""
        self.upload_all([(name, data)])

    def upload_all(self, files: Sequence[tuple[str, bytes]], label: str = "", *typed: str) -> None:
        """Give files to the uploader whose label starts so, as a browser does."""
        pattern = re.compile(rf'data-to="(\w+)".*aria-label="{re.escape(label)}')
        part, found = next(
            (part, found)
            for _, part in sorted(self._parts.items())
            if (found := pattern.search(part.new_element.html.body))
        )
        listing = {"files": [[name, len(data)] for name, data in files], "typed": typed}
        parcel = b"".join([json.dumps(listing).encode(), b"\n", *(data for _, data in files)])
        query = {"id": secrets.token_hex(8), "to": found[1], "size": str(len(parcel))}
        for start in range(0, len(parcel), PIECE_BYTES):
            piece = parcel[start : start + PIECE_BYTES]
            self.post("upload", piece, **query, start=str(start)).raise_for_status()
        self.rerun(fragment=part.fragment_id)

    def destinations(self) -> list[str]:
        return re.findall(r'data-to="(\w+)"', " ".join(html.body for html in self.find("html")))

    def prepare(self, label: str) -> str:
        """Press a download button, and give the address of its file."""
        (button,) = (html.body for html in self.find("html") if f"<span>{label}" in html.body)
        answer = self.post("offer/" + re.findall(r'data-offer="(\w+)"', button)[0])
        answer.raise_for_status()
        return f"/visrec/download/{answer.json()['ticket']}"

    def get(self, address: str, **options: Any) -> requests.Response:
        return self._http.get(self.url + address, timeout=TIMEOUT_SECONDS, **options)

    def post(self, route: str, body: bytes = b"", **query: str) -> requests.Response:
        address, headers = f"{self.url}/visrec/{route}", {"Visrec-Secret": self.secret}
        return self._http.post(
            address, body, params=query, headers=headers, timeout=TIMEOUT_SECONDS
        )

    @property
    def secret(self) -> str:
        return json.loads(self.find("bidi_component")[0].json)["secret"]

    def rerun(self, *changed: WidgetState, fragment: str = "") -> None:
        """Run the page again, or only a fragment of it, such as a dialog."""
        request = BackMsg()
        request.rerun_script.fragment_id = fragment
        request.rerun_script.page_script_hash = self._page_hash if fragment else ""
        request.rerun_script.page_name = self.path
        request.rerun_script.query_string = self.query
        request.rerun_script.widget_states.widgets.extend(changed)
        request.rerun_script.cached_message_hashes.extend(self._kept)
        self._socket.send(request.SerializeToString())
        drawn: dict[tuple[int, ...], Delta] = {}
        while True:
            message = self._receive()
            if message.HasField("new_session"):
                self.session, drawn = message.new_session.initialize.session_id, {}
            elif message.HasField("navigation"):
                self._page_hash = message.navigation.page_script_hash
            elif message.HasField("auto_rerun"):
                self._poll_seconds[message.auto_rerun.fragment_id] = message.auto_rerun.interval
            elif message.HasField("page_info_changed"):
                self.query = message.page_info_changed.query_string
            elif message.delta.HasField("new_element"):
                drawn[tuple(message.metadata.delta_path)] = message.delta
                key = message.delta.new_element.bidi_component.id.split("-", 2)[-1]
                self.arrived[key] = time.perf_counter()
            elif message.delta.add_block.tab_container.id.endswith("-tab"):
                self._tabs = message.delta.add_block.tab_container.id
            elif message.HasField("script_finished") and message.script_finished != RESTARTED:
                break
        if message.script_finished == ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY:
            drawn = {at: p for at, p in self._parts.items() if p.fragment_id != fragment} | drawn
        self._parts = drawn
        self.elements = [part.new_element for _, part in sorted(self._parts.items())]

    def _id(self, kind: str, key: str) -> str:
        return next(each.id for each in self.find(kind) if not key or each.id.endswith(f"-{key}"))

    def _receive(self) -> ForwardMsg:
        """Like a browser, it keeps large messages, so that the server need only name them again."""
        message = ForwardMsg.FromString(self._socket.recv(TIMEOUT_SECONDS, decode=False))
        if message.HasField("ref_hash"):
            message.delta.CopyFrom(self._kept[message.ref_hash].delta)
        elif message.metadata.cacheable:
            self._kept[message.hash] = message
        return message


def is_freed_soon(picture_url: str) -> bool:
    """Whether the server stops serving this picture within a minute."""
    with requests.Session() as http:
        http.trust_env = False
        for _ in range(60):
            if http.get(picture_url, timeout=TIMEOUT_SECONDS).status_code == 404:
                return True
            time.sleep(1)
    return False


def stamped(photo: Image, number: int) -> Image:
    """The photo with a number across its top, in bits of blue and green, which are not skin."""
    photo = photo.copy()
    for bit, cell in enumerate(np.array_split(photo[: len(photo) // 10], BITS, axis=1)):
        cell[:] = (0, 0, 255) if number >> bit & 1 else (0, 255, 0)
    return photo


def read_stamp(photo: Image) -> int:
    cells = resize(photo[: len(photo) // 20], 1, 5 * BITS)[0, 2::5]
    return sum(int(blue > green) << bit for bit, (_, green, blue) in enumerate(cells))


def has_stamp(photo: Image) -> bool:
    red, green, blue = resize(photo[: len(photo) // 20 + 1], 1, 5 * BITS)[0, 2::5].T.astype(int)
    return bool(np.all((red < 60) & (abs(green - blue) > 150)))
