"""Windows zips names in its local code page, and does not say which that is."""

import re

from visrec.data.collection.choices import Choices, some

ALPHABETS = ("cp850", "cp852", "cp866", "cp857", "cp737", "cp862", "cp720")
CODE_PAGES = (*ALPHABETS, "gbk", "big5", "cp932", "cp949")
UNDECODED = re.compile("[^/]*[\udc80-\udcff][^/]*")  # a part of a path that is not UTF-8


def decode_names(names: list[str], choices: Choices) -> list[str]:
    """The names, with the parts that are not UTF-8 read in a code page that makes words of them."""

    def spell(name: str, page: str) -> str:
        return UNDECODED.sub(
            lambda m: m[0].encode(errors="surrogateescape").decode(page, "replace"), name
        )

    def is_words(text: str) -> bool:
        return all(letter.isascii() or letter.isalpha() for letter in text)

    if not (parts := sorted({part for name in names for part in UNDECODED.findall(name)})):
        return names
    pages = [page for page in CODE_PAGES if is_words(spell("/".join(parts), page))] or ["cp850"]
    pages += filter(None, [choices.given.get("encoding")])
    readings = {page: f"{some([spell(part, page) for part in parts])} ({page})" for page in pages}
    cause = "These names are not UTF-8, but in a Windows code page."
    is_latin = pages[0] == "cp850" and is_words(text := spell("/".join(parts), "cp850"))
    plain = "cp850" if is_latin and sum(map(str.isascii, text)) > 0.55 * len(text) else ""
    page = choices.decide("encoding", f"{cause} Which spelling is right?", readings, plain)
    if not choices.given.get("encoding"):
        choices.warnings.append(f"{cause} Check their encoding: {readings[page]}.")
    return [spell(name, page) for name in names]
