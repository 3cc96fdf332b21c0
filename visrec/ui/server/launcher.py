"""The `visrec` command: serve the app, download datasets and the network, or write homework."""

import argparse
import os
import socket
import sys
from urllib.parse import urlsplit

from visrec.data import catalog, downloads, weights
from visrec.errors import InputError
from visrec.homework.notebooks import write_notebooks
from visrec.ui.site import SITE


def main(arguments: list[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    if (options.address or options.url) and not options.classroom:
        parser.error("--address and --url go with --classroom")
    if options.port is not None and not 0 <= options.port <= 65535:
        parser.error("--port takes a number from 0 to 65535")
    if "cache" in options:
        os.environ[downloads.FOLDER_SETTING] = options.cache
    if "network" in options:
        os.environ[weights.FOLDER_SETTING] = options.network
    try:
        if options.command == "download":
            _download(options.names, options.yes)
        elif options.command == "homework":
            for path, is_new in write_notebooks(options.folder).items():
                print(f"Wrote {path}" if is_new else f"Kept {path}, which was already there")
        else:
            _serve(options)
    except InputError as error:
        sys.exit(f"visrec: {error}")


def _parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    common.add_argument("--cache", metavar="FOLDER", help="where downloads are kept")
    common.add_argument("--network", metavar="FOLDER", help="where the network's weights are kept")
    parser = argparse.ArgumentParser(
        prog="visrec", description="A lab for classical visual recognition.", parents=[common]
    )
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--classroom", action="store_true", help="serve the local network")
    parser.add_argument("--address", help="with --classroom: listen on this address only")
    parser.add_argument("--url", help="with --classroom: the address that students open")
    commands = parser.add_subparsers(dest="command")
    download = commands.add_parser("download", help="list or fetch downloads", parents=[common])
    download.add_argument("names", nargs="*", help=f"{', '.join(_names())} or all")
    download.add_argument("-y", "--yes", action="store_true", help="accept the terms unasked")
    homework = commands.add_parser("homework", help="write the starter notebooks")
    homework.add_argument("folder", metavar="FOLDER", help="where to put them")
    return parser


def _serve(options: argparse.Namespace) -> None:
    from streamlit.web.cli import main as streamlit

    flags = [] if options.port is None else [f"--server.port={options.port}"]
    if options.no_browser:
        flags.append("--server.headless=true")
    if options.classroom:
        flags += _open_classroom(options.address, options.url)
    streamlit(["run", str(SITE / "app.py"), *flags], prog_name="streamlit")


def _open_classroom(address: str | None, url: str | None) -> list[str]:
    """Switch classroom mode on, and return the flags that let the network in."""
    from visrec.ui.server import hosting, networks

    addresses = [address] if address not in (None, "0.0.0.0") else networks.addresses()
    if url and not urlsplit(url).hostname:
        raise InputError(f"--url needs a whole address, such as https://{url}")
    if not url and not addresses:
        raise InputError("This computer is on no network. Connect it, or give --address.")
    os.environ[hosting.CLASSROOM_SETTING] = url or f"http://{addresses[0]}:{{port}}"
    if not url and len(addresses) > 1:
        print(f"If students cannot connect, try --address with one of: {', '.join(addresses[1:])}")
    name = socket.gethostname()
    hosts = ["localhost", "127.0.0.1", name, f"{name}.local", urlsplit(url or "").hostname]
    return [
        f"--server.address={address or '0.0.0.0'}",
        *(f"--server.allowedHosts={host}" for host in [*hosts, *addresses] if host),
    ]


def _names() -> list[str]:
    return [*catalog.DATASETS, "network"]


def _download(names: list[str], accepted: bool) -> None:
    names = [name.lower() for name in names]
    if unknown := set(names) - {*_names(), "all"}:
        raise InputError(
            f"No dataset is called {', '.join(sorted(unknown))}. "
            f"Choose from {', '.join(_names())} or all."
        )
    for key in _names() if "all" in names or not names else names:
        if key == "network":
            _download_network(is_wanted=bool(names))
            continue
        dataset = catalog.DATASETS[key]
        print(f"{key}: {dataset.title}, {dataset.megabytes:.1f} MB")
        print(f"  By {dataset.credit}\n  Terms: {dataset.terms}")
        if names and (accepted or not sys.stdin.isatty() or _agrees()):
            downloads.fetch(dataset, _show_progress)
        if path := downloads.location(dataset):
            print(f"  Saved in {path}")
    if not names:
        print("\nFetch one with `visrec download NAME`, or every one with `visrec download all`.")


def _download_network(is_wanted: bool) -> None:
    """Its license puts no terms on using it, so there is nothing to ask."""
    print(f"network: {weights.TITLE}, {weights.SIZE / 1e6:.1f} MB")
    print(f"  By {weights.CREDIT}\n  Terms: {weights.TERMS}", flush=True)
    if is_wanted:
        weights.fetch(_show_progress)
    if weights.is_available():
        print(f"  Saved in {weights.path().parent}")


def _show_progress(share: float) -> None:
    print(f"  {share:.0%}", end="\r", flush=True)


def _agrees() -> bool:
    return input("  Download it on these terms? [y/N] ").strip().lower() in ("y", "yes")
