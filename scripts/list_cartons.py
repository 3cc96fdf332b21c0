"""Write the checksums of the carton photos on offer: `python -m scripts.list_cartons`."""

import csv
import hashlib

from devkit.datasets import public_data
from visrec.data.catalog import CARTON_LIST

DRINKS = ("Juice", "Oat-Milk", "Soy-Milk")  # 13 products, several in look-alike cartons


def main() -> None:
    objects = public_data() / "objects"
    with (objects / "cartons-upstream-paths.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["upstream_path"].split("/")[3] in DRINKS]
    with CARTON_LIST.open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["file", "upstream_path", "bytes", "sha256"])
        for row in rows:
            photo = (objects / "cartons" / row["file"]).read_bytes()
            table.writerow([*row.values(), len(photo), hashlib.sha256(photo).hexdigest()])


if __name__ == "__main__":
    main()
