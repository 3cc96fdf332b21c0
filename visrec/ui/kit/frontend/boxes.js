// A button on each labeled box of a picture. A click sends its corners, as the canvas would.

export default function ({ parentElement: root, data }) {
  const stage = root.querySelector(".stage");
  stage.style.setProperty("--aspect", data.aspect);
  stage.querySelector("img").src = data.picture;
  const buttons = [...stage.querySelectorAll("button")]; // reused, to keep the keyboard's focus
  for (const spare of buttons.slice(data.boxes.length)) spare.remove();
  data.boxes.forEach(({ corners, label, isMarked }, index) => {
    const button = buttons[index] ?? stage.appendChild(document.createElement("button"));
    const [left, top, right, bottom] = corners.map((share) => 100 * share);
    button.style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
    button.replaceChildren(Object.assign(document.createElement("span"), { textContent: label }));
    button.title = label;
    button.ariaLabel = `Face ${index + 1}: ${label}`;
    button.ariaPressed = index === data.chosen;
    button.classList.toggle("marked", isMarked);
    button.classList.toggle("low", bottom > 93);
    button.onclick = () =>
      window.visrecTab.send(data.to, [new File([JSON.stringify(corners)], "box")], { isDrawing: true });
  });
}
