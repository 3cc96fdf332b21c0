// Paint strokes or drag a box on a picture. Positions are shares of its width and height.
// The browser owns the drawing while it is mounted, and sends all of it after each change,
// so a stroke made while the server is busy is never lost. Python sends strokes back only to a
// canvas that is new, or that says it is blank.

const editors = new WeakMap();
const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.02;

export default function ({ parentElement: root, data, setTriggerValue }) {
  if (!editors.has(root)) {
    if (data.mode === "brush" && !data.drawing) return setTriggerValue("blank", true);
    editors.set(root, start(root, data));
  }
  editors.get(root).follow?.(data.drawing);
  root.querySelector("img").src = data.picture;
  return data.tint ? showTint(root.querySelector(".tint"), ...data.tint) : undefined;
}

function showTint(image, src, dial, opacities) {
  Object.assign(image, { src, hidden: false }).unfollow?.();
  return (image.unfollow = dials.follow([dial], (stop) => (image.style.opacity = opacities[stop])));
}

function start(root, data) {
  const image = root.querySelector("img");
  const canvas = root.querySelector("canvas");
  const send = (drawing) =>
    window.visrecTab.send(data.to, [new File([JSON.stringify(drawing)], "drawing")], { isDrawing: true });
  const editor = (data.mode === "brush" ? brush : box)(root, canvas, data, send);

  image.onload = () => {
    root.querySelector(".stage").style.setProperty("--aspect", image.naturalWidth / image.naturalHeight);
    if (canvas.width === image.naturalWidth && canvas.height === image.naturalHeight) return;
    [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
    editor.draw();
  };
  const position = (event) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const point = [(event.clientX - left) / width, (event.clientY - top) / height];
    return point.map((share) => +clamp(share).toFixed(4));
  };
  let pointer = null;
  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || pointer !== null) return;
    canvas.setPointerCapture((pointer = event.pointerId));
    editor.press(position(event));
  };
  canvas.onpointermove = (event) => {
    if (pointer === null || pointer === event.pointerId) editor.move(position(event));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (pointer !== event.pointerId) return;
    pointer = null;
    if (event.type === "pointercancel") editor.cancel();
    else editor.release();
  };
  canvas.onkeydown = (event) => {
    if (!(event.key in ARROWS) && event.key !== " ") return;
    event.preventDefault();
    editor.key(ARROWS[event.key]?.map((sign) => sign * KEY_STEP), event.shiftKey);
  };
  return editor;
}

function brush(root, canvas, data, send) {
  const strokes = JSON.parse(data.drawing);
  const cursor = root.querySelector(".cursor");
  const [undo, clear] = [root.querySelector(".undo"), root.querySelector(".clear")];
  const pressed = (name) => root.querySelector(`[data-${name}][aria-pressed=true]`).dataset[name];
  const radius = () => root.querySelector("input").value / 1000;
  let stroke = null;
  let at = [0.5, 0.5];

  canvas.ariaLabel = "Photo to paint on. Arrow keys move the brush; Space starts and ends a stroke.";
  // Until painting is turned on, a click does nothing and a swipe scrolls the page.
  const mode = root.querySelector(".mode");
  function setPainting(isOn) {
    canvas.inert = root.querySelector(".brushes").hidden = !isOn;
    mode.ariaPressed = isOn;
    root.host.toggleAttribute("data-painting", isOn); // on a phone, the photo then fills a row
  }
  setPainting(false);
  mode.onclick = () => {
    setPainting(canvas.inert);
    canvas.scrollIntoView({ block: "nearest" });
  };
  for (const button of root.querySelectorAll(".brushes [aria-pressed]")) {
    button.onclick = () => {
      for (const other of button.parentElement.children) other.ariaPressed = other === button;
      if (button.dataset.class && pressed("tool") === "erase") {
        root.querySelector("[data-tool=brush]").click();
      }
    };
  }
  root.querySelectorAll("[data-class]").forEach((button, index) => {
    button.textContent = data.classes[index];
    button.style.setProperty("--ink", data.colors[index]);
  });
  undo.onclick = () => commit(strokes.pop());
  clear.onclick = () => commit(strokes.push({ tool: "clear", is_class: false, radius: 0, points: [] }));
  canvas.onpointerleave = canvas.onblur = () => (cursor.hidden = true);

  function commit() {
    draw();
    send(strokes);
  }

  function draw() {
    const pen = canvas.getContext("2d");
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.lineCap = pen.lineJoin = "round";
    for (const each of strokes) {
      if (each.tool === "clear") pen.clearRect(0, 0, canvas.width, canvas.height);
      pen.globalCompositeOperation = each.tool === "erase" ? "destination-out" : "source-over";
      pen.strokeStyle = pen.fillStyle = data.colors[each.is_class ? 0 : 1];
      const longer = Math.max(canvas.width, canvas.height);
      pen.lineWidth = each.tool === "lasso" ? 2 : 2 * each.radius * longer;
      pen.beginPath();
      for (const [x, y] of each.points) pen.lineTo(x * canvas.width, y * canvas.height);
      if (each.points.length === 1) {
        pen.lineTo(each.points[0][0] * canvas.width + 0.01, each.points[0][1] * canvas.height);
      }
      if (each.tool === "lasso") pen.fill("evenodd");
      pen.stroke();
    }
    undo.disabled = strokes.length === 0;
    clear.disabled = undo.disabled || strokes.at(-1).tool === "clear";
  }

  function press(point) {
    const is_class = pressed("class") === "0";
    strokes.push((stroke = { tool: pressed("tool"), is_class, radius: radius(), points: [point] }));
    draw();
  }

  function move(point) {
    at = point;
    const width = 2 * radius() * Math.max(canvas.clientWidth, canvas.clientHeight);
    cursor.hidden = false;
    cursor.style.cssText = `left: ${100 * at[0]}%; top: ${100 * at[1]}%;
      width: ${pressed("tool") === "lasso" ? 4 : width}px`;
    if (stroke) draw(stroke.points.push(point));
  }

  function release() {
    stroke = null;
    commit();
  }

  function cancel() {
    stroke = null;
    draw(strokes.pop());
  }

  function key(step) {
    if (step) move(at.map((share, axis) => clamp(share + step[axis])));
    else if (stroke) release();
    else press(at);
  }

  return { draw, press, move, release, cancel, key };
}

function box(root, canvas, data, send) {
  let corners = data.drawing;
  let [drag, known] = [null, String(corners)];

  root.querySelector(".tools").hidden = true;
  canvas.ariaLabel = "Drag to draw a box. Arrow keys move it; with Shift they resize it.";

  function draw() {
    const pen = canvas.getContext("2d");
    pen.clearRect(0, 0, canvas.width, canvas.height);
    if (!corners) return;
    const [left, top, right, bottom] = corners.map((c, i) => c * (i % 2 ? canvas.height : canvas.width));
    pen.fillStyle = "rgb(0 0 0 / 60%)";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.clearRect(left, top, right - left, bottom - top);
    pen.strokeStyle = data.colors[0];
    pen.lineWidth = (3 * canvas.width) / (canvas.clientWidth || canvas.width);
    pen.strokeRect(left, top, right - left, bottom - top);
  }

  function move([x, y]) {
    if (!drag) return;
    const [x0, y0] = drag.from;
    corners = [Math.min(x0, x), Math.min(y0, y), Math.max(x0, x), Math.max(y0, y)];
    draw();
  }

  function release() {
    const isDrag = corners !== drag.before && corners[2] - corners[0] > 0.01 && corners[3] - corners[1] > 0.01;
    if (isDrag) send(corners);
    else corners = drag.before; // a stray click keeps the box
    drag = null;
    draw();
  }

  function key(step, resizes) {
    if (!step) return;
    const next = (corners ?? [0.25, 0.25, 0.75, 0.75]).map((c, i) =>
      resizes && i < 2 ? c : clamp(c + step[i % 2]),
    );
    if (next[0] >= next[2] || next[1] >= next[3]) return;
    send((corners = next));
    draw();
  }

  function follow(box) {
    if (String(box) !== known && !drag) draw((corners = box));
    known = String(box);
  }

  const press = (from) => (drag = { from, before: corners });
  return { draw, press, move, release, cancel: release, key, follow };
}
