"""The mask files that go with photos: a visitor's own, and those bundled with samples."""

from visrec.data.bundled import SAMPLES
from visrec.ui.pickers.album import album
from visrec.ui.pickers.files import remove_button, shared_file
from visrec.ui.server.uploads import File


def own_mask(purpose: str, photo: File) -> File | None:
    return album().masks.get((purpose, photo.digest))


def bundled_mask(folder: str, photo: File) -> File | None:
    """A sample's model-labelled mask, if this folder of the samples has one."""
    if photo.shared and (path := SAMPLES / folder / "masks" / f"{photo.stem}.png").exists():
        return shared_file(path)
    return None


def offer_removal(purpose: str, photo: File, place: str = "") -> None:
    """Offer to remove the photo's uploaded mask. Each `place` on a page has its own button."""
    if mask := own_mask(purpose, photo):
        remove_button(f"Remove {mask.name}", album().masks, (purpose, photo.digest), place=place)
