"""The steps of the pretrained rung, for the picture in view."""

import streamlit as st

from visrec import objects
from visrec.core import blend
from visrec.data.arrays import resize
from visrec.data.collection.items import Collection
from visrec.objects import pretrained
from visrec.objects.variations import cut_out
from visrec.plots import layers, sketch
from visrec.plots.gallery import strip
from visrec.plots.overlays import colorize
from visrec.ui.kit import page, rungs
from visrec.ui.labs.network.steps import TokenPictures, network_steps, token_pictures
from visrec.ui.labs.objects import work
from visrec.ui.labs.objects.light import LitPicture
from visrec.ui.server.cache import cached


def pretrained_steps(bench: work.Bench, query: LitPicture) -> None:
    if not (bench.has_network and rungs.has_network_for(lambda: work.seen_by_network(query))):
        return
    method = work.PretrainedObjects(bench.collection.train).fair_to(query.item)
    pictures, where, cards = _draw(method, query)
    network_steps(pictures)
    with page.step(
        "Pretrained 4. Find the object",
        "The object is probably in the middle. So a patch counts if its token is more like those "
        "in the middle than those at the border. The mean of these tokens describes the object.",
        source=(pretrained.ObjectTokens.describe, pretrained.pool),
    ):
        st.html(where)

    with page.step(
        "Pretrained 5. Compare with the training pictures",
        "These are the nearest by cosine, which is 1 for features that point the same way and 0 "
        "for unrelated ones. The answer comes from ridge regression on these features.",
        source=(blend.nearest_views, blend.fit_blend),
    ):
        st.html(cards)

    with page.step(
        "Pretrained 6. Blend in the details",
        "The network knows kinds of thing, so to it one milk carton is much like another. For such "
        "classes, its similarity is blended with the refined method's. The network's share α is "
        "chosen on the training pictures.",
        r"\alpha \cos_\text{network} + (1 - \alpha) \cos_\text{refined}",
        (blend.similarity, blend.choose_share),
    ):
        share = f"{objects.network_share(method.model()):.0%}"
        st.html(layers.large(share, "is the network's share for these classes"))
        if rows := _closest_right(bench.collection):
            st.html(sketch.table(["Features", "Closest class is right"], rows))


@cached("Drawing")
def _draw(method: work.PretrainedObjects, query: LitPicture) -> tuple[TokenPictures, str, str]:
    tokens, features = work.seen_by_network(query)
    image, mask = cut_out(query.item.image, query.item.mask)
    found = resize(pretrained.counted_patches(tokens, mask), *image.shape[:2])
    where = {
        "How much each patch counts": colorize(found, 0, 1),
        "What counts": (image * found[..., None].clip(0, 1)).astype("uint8"),
    }
    return token_pictures(image, tokens), strip(where), method.nearest_cards(features)


@cached("Testing")
def _closest_right(collection: Collection) -> list[tuple[str, str]]:
    train = collection.train
    test = collection.test.where(lambda item: item.label in train.classes)
    methods = {
        "The network's": work.PretrainedObjects(train, share=1),
        "The refined method's": work.RefinedObjects(train),
        "Both, blended": work.PretrainedObjects(train),
    }
    return [(name, f"{each.right(test)} of {len(test)}") for name, each in methods.items() if test]
