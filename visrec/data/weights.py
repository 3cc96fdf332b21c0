"""Find, check and fetch the pretrained network's weights. Only `fetch` goes online."""

import os
import tempfile
from pathlib import Path
from typing import Any

from safetensors.numpy import load_file

from visrec.data import downloads
from visrec.data.arrays import Floats, Progress
from visrec.errors import InputError

REPOSITORY = "facebook/dinov2-small"
FILE = "model.safetensors"
SIZE = 88_249_960
SHA256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"
TITLE = "DINOv2-small, the pretrained network"
CREDIT = "Oquab et al., Meta AI, 2023"
TERMS = "Apache License 2.0"
FOLDER_SETTING = "VISREC_NETWORK"
TIMEOUT_SECONDS = 3  # for a first answer, so that set-up carries on when offline


class MissingWeights(InputError):
    """The network is needed, but has not been downloaded."""


def path() -> Path:
    """Where the weights belong: in the folder that the user names, or with the downloads."""
    folder = os.environ.get(FOLDER_SETTING) or downloads.folder() / "dinov2-small"
    return Path(folder).expanduser() / FILE


def is_available() -> bool:
    """Whether the weights are there and undamaged."""
    return _is_intact(path())


def require() -> None:
    """Raise an InputError that says how to get the weights, unless they are available."""
    if not is_available():
        problem = f"is damaged or is not {REPOSITORY}" if os.path.lexists(path()) else "is missing"
        raise MissingWeights(
            f"This needs the pretrained network, but {path()} {problem}. Run `visrec download "
            f"network` ({SIZE / 1e6:.0f} MB), or name a folder that holds {FILE}, with --network "
            f"or {FOLDER_SETTING}."
        )


def read() -> dict[str, Floats]:
    """The weights, by their names in the file."""
    require()
    return load_file(path())


def fetch(progress: Progress = lambda share: None) -> Path:
    """Download the weights unless they are available. They appear once their checksum is right."""
    target = path()
    if not is_available():
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=target.parent) as folder:
                _download(folder, progress).replace(target)
        except OSError as error:
            raise InputError(
                f"{FILE} cannot be saved in {target.parent}: {error.strerror}. Choose a folder "
                f"that you can write to, with --network or {FOLDER_SETTING}."
            ) from error
    progress(1)
    return target


def _download(folder: str, progress: Progress) -> Path:
    import huggingface_hub as hub
    from tqdm import tqdm

    class SilentBar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})

        def update(self, n: float = 1) -> None:
            self.n += n
            progress(min(1, self.n / SIZE))

    try:
        # Ask once first: offline, the download itself would retry for half a minute.
        hub.get_hf_file_metadata(hub.hf_hub_url(REPOSITORY, FILE), timeout=TIMEOUT_SECONDS)
        file = Path(hub.hf_hub_download(REPOSITORY, FILE, local_dir=folder, tqdm_class=SilentBar))
    except Exception as error:  # the client's errors have no common base
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        raise InputError(
            f"The network could not be downloaded from Hugging Face ({cause}). If you are "
            "offline, connect and run `visrec download network`. Every lab also works without it."
        ) from error
    if not _is_intact(file):
        raise InputError(f"Hugging Face sent a {FILE} with the wrong checksum. Try again later.")
    return file


def _is_intact(file: Path) -> bool:
    return downloads.is_intact(file, SIZE, SHA256)
