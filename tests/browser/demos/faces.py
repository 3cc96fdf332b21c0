"""The guide's demos of the four face labs."""

from visrec.data.bundled import SAMPLES

ON_A_FACE = r"(\d+) of 10 boxes"
ERROR = r"([\d.]+) gray levels of error \("


def eigenfaces_demo(t):
    t.pick("From the set")
    for end in 0, 1:
        with t.dragging("Number of eigenfaces", end):
            t.sees("numbers in place of")
    assert t.reads(ERROR) == "0.0"
    yield ["199"]

    t.choose("Picture of the set", "s01/06.png")
    t.tab("Evaluate")
    curves = t.chart("held-out")
    assert curves["Test faces"][-1] > 10 > curves["Training faces"][-1]
    yield [t.reads(ERROR)]

    t.tab("Steps")
    t.sees("Subtract the mean", "The eigenfaces", "The rank-r error", "Where it fails")
    t.press("Step on")
    t.sees("× eigenface 1", "The sum at r = 1")
    yield

    t.tab("Walk")
    t.slide("Eigenface 1", 1)
    yield

    t.tab("Face space")
    t.page.get_by_role("slider", name="People").press("End")
    t.slide("People", 40)
    assert t.main.locator(".face-map img").count() == 400
    yield

    t.pick("Photo")
    t.upload(SAMPLES / "people/grace_hopper.jpg", place=1)
    t.sees("Remove this photo", "Fix the box")
    yield


def recognize_demo(t):
    t.pick("From the set")
    right = []
    for rank, name in (10, "unknown"), (40, "s03"):
        t.slide("Number of eigenfaces", rank)
        t.sees(f"Classic: {name}")
        right.append(t.reads(r"(\d+ of \d+) test faces"))
    yield [f"{right[0].split()[0]}, then {right[1]}"]

    t.tab("Accuracy by r")
    curves = t.chart("by-rank")
    assert list(curves)[:4] == ["Nearest face", "Logistic regression", "Fisherfaces", "Refined"]
    assert curves["Fisherfaces"][-1] < max(curves["Fisherfaces"]) - 0.05
    t.sees("stay wrong")
    yield

    t.slide("Training pictures per person", 0)
    t.choose("Classic method", "Fisherfaces")
    t.sees("two pictures of someone")
    t.press("Reset settings")
    yield

    t.pick("From the set")
    t.tab("Steps")
    t.press("+ Learned similarity")
    stops = "Classic", "Align", "Inner face", "Edges and texture", "Learned similarity"
    scores = [t.reads(rf"{stop} (?:[▲▼] )?([\d.]+%)") for stop in stops]
    unfold(t, "Ideas of the refined method")
    t.switch("Learned similarity")
    t.sees("plain cosine", "switched off")
    t.switch("Learned similarity")
    yield scores

    t.pick("Photo")
    t.choose("Photo", "Collage")
    counts = [t.reads(r"(\d+ faces):"), t.reads(r"faces: (\d+) named") + " are named"]
    t.press("Face 9: unknown")
    t.type("Who is the chosen face?", "Grace")
    t.press("Add this face")
    t.sees("Refined: Grace")
    yield [*counts, t.reads(r"named in only (about \d+%)")]

    t.tab("Add yourself")
    t.type("Name, for the photos added next", "Student")
    photos = sorted((t.data / "faces/close-cropped/j1").iterdir())
    field = t.page.get_by_label("Photos of this person").first
    field.set_input_files([*photos[:5], SAMPLES / "scenes/indoor/kitchen.jpg"])
    t.sees("You added Grace, Student.", "no face was found: kitchen.jpg")
    t.upload(photos[5], place=1)
    t.sees("Refined: Student")
    yield

    t.tab("Evaluate")
    t.choose("Click a cell", "s17 → ")
    t.sees("in this cell")
    t.switch("Make every fourth person a stranger")
    t.sees("Left out of training here", "This is crude")
    yield [t.reads(rf"{group} \d+ \d+ \S+ (\S+%)") for group in ("Darkest tenth", "Darker")]


def verify_demo(t):
    t.pick("From the set")
    t.choose("It claims to be", "s03")
    t.sees("Accepted")
    t.choose("It claims to be", "s02")
    t.sees("Rejected")
    yield

    accepts, rejects = (int(t.reads(rf"False {kind}: (\d+) of")) for kind in ("accepts", "rejects"))
    assert 0 < accepts < 25
    assert 15 < rejects < 25
    yield

    t.slide("Threshold", 10)
    before = int(t.reads(r"False accepts: (\d+) of"))
    t.type("Or type a threshold", "200,000")
    assert int(t.reads(r"False accepts: (\d+) of")) > before
    yield [t.reads(r"the threshold, ([\d,]+)\.")]

    t.tab("Steps")
    t.sees("Choose, then score", "Second half")
    t.press("+ Learned similarity")
    assert float(t.reads(r"similarity ▲ ([\d.]+)%")) > 99
    t.tab("Evaluate")
    assert list(t.chart("roc"))[:2] == ["Classic", "Refined"]
    yield

    t.press("Reset settings")
    t.pick("Photo")
    t.choose("It claims to be", "Grace")
    for photo, verdict in ("Grace Hopper", "Accepted"), ("Astronaut", "Rejected"):
        t.choose("Photo", photo)
        t.sees(verdict)
    yield [t.reads(r"(\d+%) False rejects") + " false rejects"]


def find_faces_demo(t):
    t.choose("Photo", "Collage")
    on_a_face = int(t.reads(ON_A_FACE))
    yield ["all " + t.reads(r"(\d+ faces) found"), f"{on_a_face} are on a face"]

    t.tab("Steps")
    t.sees("Slide the window", "Projection p")
    yield

    t.pick("Distance")
    assert int(t.reads(ON_A_FACE)) < on_a_face
    t.tab("Score map")
    t.sees("so the wall wins")
    yield

    t.choose("Photo", "Grace Hopper")
    unfold(t, "Scales and eigenfaces")
    t.sees("1 face found", "eigenfaces of 20 AT&T people", "40 people, 200 train")
    yield

    t.choose("Photo", "Empty kitchen")
    t.sees("0 of 10 boxes")
    t.tab("Steps")
    t.press("Learn what is not a face")
    scores = t.reads(r"the variance ▲ (\S+)"), t.reads(r"not a face ▲ (\S+)")
    yield [t.reads(r"(No face found)"), " to ".join(scores)]

    t.tab("Evaluate")
    t.slide("Tilt (degrees)", 60)
    yield [
        t.reads(r"Classic, variant (\d\.\d\d)") + " for the classic variant",
        t.reads(r"Refined (\d\.\d\d)") + " for the refined",
    ]


def unfold(t, label):
    t.main.locator("summary", has_text=label).click()


DEMOS = {
    "Eigenfaces": eigenfaces_demo,
    "Recognize": recognize_demo,
    "Verify": verify_demo,
    "Find faces": find_faces_demo,
}
