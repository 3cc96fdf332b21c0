"""Install visrec as users do, and open every page from outside the checkout."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from devkit.server import chromium, serve, settle
from visrec.ui.site import DATASETS, LABS

CHECKOUT = Path(__file__).resolve().parents[1]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "env", with_pip=True)
        install = [str(folder / "env/bin/pip"), "install", "--quiet"]
        build = [sys.executable, "-m", "build", "--outdir", name, str(CHECKOUT)]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)

        subprocess.run([*install, *folder.glob("*.whl")], check=True)
        check_pages(folder, ["", *(lab.path for lab in (*LABS, DATASETS))])
        from_git = ["--force-reinstall", "--no-deps", f"git+{CHECKOUT.as_uri()}"]
        subprocess.run([*install, *from_git], check=True)
        check_pages(folder, ["skin"])
    print("The wheel and the install from git both work.")


def check_pages(folder: Path, paths: list[str]) -> None:
    command = [str(folder / "env/bin/visrec"), "--no-browser", "--port"]
    with serve(command=command, cwd=folder) as server, chromium() as browser:
        page = browser.new_page()
        for path in paths:
            page.goto(f"{server.url}/{path}")
            settle(page)
            has_theme = (
                page.evaluate("getComputedStyle(document.documentElement).fontSize") == "15px"
            )
            has_failed = page.locator(".stException, [data-testid=stAlertContentError]").count()
            if has_failed or not has_theme:
                sys.exit(f"/{path} is broken once installed:\n{server.log.read_text()}")


if __name__ == "__main__":
    main()
