"""A photo's true skin mask: bundled with a sample, or uploaded. Refit and Evaluate share it."""

from visrec.ui.pickers.files import File, uploader
from visrec.ui.pickers.masks import bundled_mask, remove_button, uploaded_masks
from visrec.ui.pickers.photos import Photo

LINE_UP = "people/line-up.webp"


def true_mask(photo: Photo) -> File | None:
    return uploaded_masks("skin").get(photo.digest) or bundled_mask("people", photo)


def pick_mask(photo: Photo, place: str) -> File | None:
    """Draw an uploader for the photo's mask. Each `place` on the page has its own."""
    uploader(
        "This photo's true mask: skin in white",
        f"skin mask for {place}",
        lambda files: uploaded_masks("skin").update({photo.digest: files[0]}),
        multiple=False,
    )
    remove_button("skin", photo, place)
    return true_mask(photo)
