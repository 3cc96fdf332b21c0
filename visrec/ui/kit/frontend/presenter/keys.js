// Which key presses move the lecture, and which belong to the control that has the focus.

const ACTS = {
  ...{ ArrowRight: "next", ArrowDown: "next", PageDown: "next", " ": "next" },
  ...{ ArrowLeft: "back", ArrowUp: "back", PageUp: "back" },
  ...{ Home: "first", End: "last", Escape: "escape", f: "fill" },
};
const OPEN = "[role=dialog], [role=listbox], [role=menu]";
const TEXT = "textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])";
const TAKES_ARROWS =
  "input[type=range], [role=slider], [role=radio], [type=radio], [role=application]";
const TAKES_SPACE = "button, summary, input:not([type=range])";

function listenToKeys(act, signal) {
  const on = (type, listener) => addEventListener(type, listener, { capture: true, signal });
  const focused = (within = document) =>
    within.activeElement?.shadowRoot?.activeElement ?? within.activeElement;

  // The mouse leaves the focus on what it used, and a clicker's arrows must still turn the page.
  // A slider that was clicked, not dragged, does keep them.
  let [pressed, leftBehind] = [null, null];
  on("pointerdown", (event) => (pressed = event));
  on("pointerup", ({ clientX, clientY }) => {
    const isDrag = pressed && Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > 3;
    setTimeout(() => {
      const keepsKeys = focused().matches(`[type=range], ${TEXT}`) && focused().role !== "combobox";
      leftBehind = isDrag || !keepsKeys ? focused() : null;
    });
  });
  on("focusout", () => (leftBehind = null));

  function isForControl(key, control) {
    if (key.startsWith("Page") || key === "Escape") return false;
    if (control.matches(TEXT)) return !(control === leftBehind && /^Arrow(Left|Right)/.test(key));
    if (control === leftBehind || key === "f") return false;
    return control.matches(key === " " ? TAKES_SPACE : TAKES_ARROWS);
  }

  on("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (!ACTS[key] || ctrlKey || metaKey || altKey || document.querySelector(OPEN)) return;
    if (isForControl(key, focused())) return;
    event.preventDefault();
    event.stopPropagation();
    act(ACTS[key]);
  });
}
