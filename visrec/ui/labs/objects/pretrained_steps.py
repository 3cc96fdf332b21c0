"""The steps of the pretrained rung, for the picture in view."""

import streamlit as st

from visrec import objects
from visrec.core import blend
from visrec.data.arrays import resize
from visrec.data.collection.items import Collection
from visrec.objects import pretrained
from visrec.objects.variations import cut_out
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
        "A patch counts as far as its token is more like the middle of the picture than like its "
        "border. The mean of those tokens describes the object. A picture with a transparent "
        "ground needs no search.",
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
        "Pretrained 6. Where the network loses",
        "It knows kinds of thing, so one milk carton looks much like another to it. Where classes "
        "look alike, the refined method's features get a say. The network's share α is chosen by "
        "leaving training pictures out.",
        r"\alpha \cos_\text{network} + (1 - \alpha) \cos_\text{refined}",
        (blend.similarity, blend.choose_share),
    ):
        st.metric("The network's share, α", f"{objects.network_share(method.model()):.0%}")
        if right := _closest_right(bench.collection):
            st.markdown(f"Test pictures whose closest class is right: {right}.")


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
def _closest_right(collection: Collection) -> str:
    train = collection.train
    test = collection.test.where(lambda item: item.label in train.classes)
    methods = {
        "the network alone": work.PretrainedObjects(train, share=1),
        "the refined method": work.RefinedObjects(train),
        "both, at this share": work.PretrainedObjects(train),
    }
    return ", ".join(
        f"{name} **{method.right(test)} of {len(test)}**"
        for name, method in methods.items()
        if test
    )
