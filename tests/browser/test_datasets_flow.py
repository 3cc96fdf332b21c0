import hashlib
import http.server
import threading

from playwright.sync_api import expect

from devkit.server import patched, serve

CONTENT = bytes(4 * 65_536)
HALF = len(CONTENT) // 2


class Stalling(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(CONTENT[:HALF])
        self.server.go_on.wait(120)
        self.wfile.write(CONTENT[HALF:])


def test_two_downloads_show_progress_and_outlive_a_reload(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("VISREC_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Stalling) as mirror:
        mirror.go_on = threading.Event()
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        urls = (f"http://127.0.0.1:{mirror.server_port}/",)
        file = len(CONTENT), hashlib.sha256(CONTENT).hexdigest(), urls
        command = patched(
            "from dataclasses import replace",
            "from visrec.data.catalog import DATASETS as D, Remote",
            f"for k in D: D[k] = replace(D[k], files=(Remote(D[k].path, *{file}),))",
        )
        with serve(command=command) as server:
            page = visit(server.owner_link.lstrip("/"), at=server.url)
            page.goto(f"{server.url}/datasets")
            for left in range(2):
                page.get_by_role("button", name="Download").nth(1).click()  # 0 is the network's
                expect(page.get_by_text("Downloading: 50%")).to_have_count(left + 1)
            expect(page.get_by_text("Downloading: 50%")).to_have_count(2)
            page.reload()
            expect(page.get_by_text("Downloading: 50%")).to_have_count(2)
            mirror.go_on.set()
            expect(page.get_by_text("Downloaded")).to_have_count(2)
        mirror.shutdown()
