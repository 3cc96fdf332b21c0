"""Save a Classifier as versioned, readable JSON, and load it without running anything in it.

A file can name only the frozen dataclasses in its table of types. Each is written as an object with
its "type" and its fields; an array as its "dtype", "shape" and "rows", one row a line.
"""

import dataclasses
import json
import math
import os
from functools import cache
from typing import Any, get_origin

import cattrs
import numpy as np
from cattrs.gen import make_dict_structure_fn

from visrec.core.classifier import Classifier, Describer, Matcher
from visrec.data import trees
from visrec.data.files import MEGABYTE, Source, name_of, read_bytes, write_text
from visrec.data.weights import MissingWeights
from visrec.errors import InputError

FORMAT = "visrec model"
VERSION = 1
MAX_MEGABYTES = 300


@cache
def _types() -> dict[str, type]:
    """Every type that a file can name. Imported late, because `objects` imports this module."""
    import visrec.core.blend
    import visrec.core.histograms
    import visrec.core.logistic
    import visrec.core.matchers
    import visrec.core.patches
    import visrec.core.pca
    import visrec.core.ridge
    import visrec.faces.classic
    import visrec.faces.eigenfaces
    import visrec.faces.refined.recognizer
    import visrec.faces.refined.similarity
    import visrec.faces.refined.version_1
    import visrec.objects.classic
    import visrec.objects.pretrained
    import visrec.objects.refined
    import visrec.scenes.classic
    import visrec.scenes.pretrained
    import visrec.scenes.refined

    return {
        "classifier": Classifier,
        "color histogram": visrec.objects.classic.ColorHistogram,
        "cross-bin": visrec.objects.classic.CrossBin,
        "object appearance": visrec.objects.refined.ObjectAppearance,
        "channel histograms": visrec.scenes.classic.ChannelHistograms,
        "scene layout": visrec.scenes.refined.SceneLayout,
        "object tokens": visrec.objects.pretrained.ObjectTokens,
        "scene tokens": visrec.scenes.pretrained.SceneTokens,
        "blended ridge weights": visrec.core.blend.Blend,
        "patch vocabulary": visrec.core.patches.Vocabulary,
        "nearest view": visrec.core.matchers.NearestView,
        "gaussian densities": visrec.core.matchers.GaussianDensities,
        "logistic regression": visrec.core.logistic.Logistic,
        "principal components": visrec.core.pca.PCA,
        "ridge weights": visrec.core.ridge.Ridge,
        "color bins": visrec.core.histograms.ColorBins,
        "fisherfaces": visrec.faces.classic.Fisherfaces,
        "face discriminants": visrec.faces.refined.version_1.Discriminants,
        "face appearance": visrec.faces.refined.version_1.FaceAppearance,
        "aligned face": visrec.faces.refined.similarity.AlignedFace,
        "face steps": visrec.faces.refined.similarity.FaceSteps,
        "face gallery": visrec.faces.refined.recognizer.Gallery,
        "eigenfaces": visrec.faces.eigenfaces.Eigenfaces,
    }


def model_text(model: Classifier) -> str:
    """The text of a model file."""
    if not isinstance(model, Classifier):
        raise InputError(f"Expected a model from `fit`, but got {type(model).__name__}.")
    tree = _to_tree(model)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "checksum": trees.checksum(tree),
        "model": tree,
    }
    text = trees.to_json(document) + "\n"
    if len(text) > MAX_MEGABYTES * MEGABYTE:
        raise InputError(
            f"This model would take over {MAX_MEGABYTES} MB. Use fewer classes, views or bins."
        )
    return text


def save_models(model: Classifier, path: str | os.PathLike[str]) -> None:
    """Write a model file.

    Args:
        model: a Classifier of objects, scenes or faces
        path: a file already there is replaced only by a complete new one
    """
    write_text(path, model_text(model))


def load_models(path: Source, *, name: str | None = None) -> Classifier:
    """Read a model file.

    Args:
        path: the file's path, or its bytes
        name: what errors call it

    Returns: A Classifier with exactly the saved model's answers.

    >>> from visrec import scenes
    >>> night, snow = np.zeros((8, 8, 3), np.uint8), np.full((8, 8, 3), 255, np.uint8)
    >>> text = model_text(scenes.fit_classic([night, snow], ["night", "snow"]))
    >>> load_models(text.encode()).classify([snow])[0].label
    'snow'
    """
    name = name_of(path, name)
    document = _read_document(read_bytes(path, name, MAX_MEGABYTES), name)
    try:
        with np.errstate(over="raise", invalid="raise", divide="raise"):
            model = _converter().structure(document["model"], Classifier)
            if trees.checksum(_to_tree(model)) != document["checksum"]:
                raise InputError("its contents do not match its checksum")
            _try_out(model)
    except MissingWeights:
        raise
    except InputError as error:
        raise _damaged(name, str(error).rstrip(".")) from error
    except Exception as error:  # cattrs, NumPy and Pillow each refuse a misfit in their own way
        raise _damaged(name, "its parts do not fit together") from error
    return model


def _damaged(name: str, cause: str) -> InputError:
    return InputError(f"{name} is damaged or was edited: {cause}. Save the model again.")


def _read_document(data: bytes, name: str) -> dict[str, Any]:
    not_a_model = InputError(
        f"{name} is not a visrec model in UTF-8 text. Choose a file as visrec saved it."
    )
    try:
        document = json.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() not in data[:200]:
            raise not_a_model from error
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise _damaged(name, f"it is cut short or garbled{where}") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise not_a_model
    if document.get("version") != VERSION:
        raise InputError(
            f"{name} is a model of version {document.get('version')!r:.20}, but this visrec reads "
            f"version {VERSION}. Update visrec, or fit the model again."
        )
    return document


def _try_out(model: Classifier) -> None:
    """Match one picture, so that arrays of the wrong shape fail here and not in use."""
    if not model.classes or len(set(model.classes)) < len(model.classes):
        raise InputError("its class names are missing or repeated")
    picture = np.random.default_rng(0).integers(0, 256, (32, 32, 3), dtype=np.uint8)
    scores = model.scores([picture, picture])
    if scores.shape != (2, len(model.classes)) or not np.isfinite(scores).all():
        raise InputError("it does not give one score for each class")
    model.matches(scores)


def _to_tree(value: Any) -> Any:
    """A model as dicts, lists, arrays and plain values."""
    if dataclasses.is_dataclass(value):
        names = [name for name, kind in _types().items() if kind is type(value)]
        if not names:
            raise InputError(f"A model that holds a {type(value).__name__} cannot be saved.")
        parts = {part.name: getattr(value, part.name) for part in dataclasses.fields(value)}
        return {"type": names[0]} | {name: _to_tree(part) for name, part in parts.items()}
    if isinstance(value, np.ndarray):
        return trees.from_array(value)
    if isinstance(value, tuple | list):
        return [_to_tree(item) for item in value]
    plain = value.item() if isinstance(value, np.generic) else value
    if isinstance(plain, float) and math.isnan(plain):
        raise InputError("A setting is not a number.")
    return plain


@cache
def _converter() -> cattrs.Converter:
    """Turns a tree back into a model, by the dataclasses' own type hints."""
    converter = cattrs.Converter(detailed_validation=False)
    for plain in bool, int, float, str:
        converter.register_structure_hook(plain, _plain_value)
    register = converter.register_structure_hook_func
    register(
        lambda hint: (get_origin(hint) or hint) is np.ndarray, lambda tree, _: trees.to_array(tree)
    )
    register(lambda hint: hint in (Describer, Matcher, *_types().values()), _part)
    return converter


def _plain_value(value: Any, hint: type) -> Any:
    """The value as it was written, so that the checksum holds. cattrs would convert it."""
    if type(value) is hint or (hint is float and type(value) is int):
        return value
    raise InputError(f"{value!r:.20} is a value of the wrong kind")


def _part(tree: dict[str, Any], hint: type) -> Any:
    """The dataclass that the tree's "type" names."""
    fields = {**tree}
    kind = _types().get(fields.pop("type"))
    if kind is None or hint not in (kind, Describer, Matcher):
        raise InputError("a part is of an unknown type")
    return _builder(kind)(fields, kind)


@cache
def _builder(kind: type) -> Any:
    return make_dict_structure_fn(kind, _converter(), _cattrs_forbid_extra_keys=True)
