// Stack the layers of visrec/plots/layers.py, and keep each in step with its dials.

const views = new WeakMap();

export default function ({ parentElement: root, data }) {
  if (!views.has(root)) views.set(root, startView(root));
  const view = views.get(root);
  view.update(data);
  return () => view.stop(views.delete(root));
}

function startView(root) {
  const box = root.appendChild(tag("div", "viewer"));
  let [shown, wanted] = [new Map(), null];

  // A button turns its dial when pressed; anything else as soon as it is pointed at.
  for (const type of ["click", "pointerover", "focusin"])
    box.addEventListener(type, ({ target }) => {
      const handle = target.closest("[data-turns]");
      if (!handle || (handle.matches("button") && type !== "click")) return;
      const { turns, stop } = handle.dataset;
      const hadFocus = handle === document.activeElement;
      dials.turn(turns, +stop);
      if (hadFocus) box.querySelector(`[data-turns="${turns}"][data-stop="${stop}"]`)?.focus();
    });

  async function update(data) {
    wanted = data;
    const texts = data.layers.map((layer, place) => place + JSON.stringify(layer));
    const ready = await Promise.all(
      texts.map((text, i) => shown.get(text) ?? unpack(data.layers[i])),
    );
    if (wanted !== data) return;
    for (const [text, layer] of shown) if (!texts.includes(text)) layer.end();
    shown = new Map(texts.map((text, i) => [text, shown.get(text) ?? startLayer(ready[i], data)]));
    const nodes = [...shown.values()].map((layer) => layer.node);
    if (nodes.some((node, i) => node !== box.children[i])) box.replaceChildren(...nodes);
    const [height, width] = data.layers[0].shape ?? [];
    box.classList.toggle("shaped", !!width);
    box.style.setProperty("--aspect", width / height);
    Object.assign(box, { role: data.alt ? "figure" : null, ariaLabel: data.alt || null });
  }

  function stop() {
    wanted = null;
    shown.forEach((layer) => layer.end());
    box.remove();
  }
  return { update, stop };
}

function startLayer(layer, { opacities }) {
  const kinds = { frames, readout, verdict, tint, masks, sum, pointer, player };
  const { node, draw, end } = kinds[layer.kind](layer);
  const ends = [end, draw && dials.follow(layer.dials, draw)];
  const values = opacities[layer.opacity];
  if (values)
    ends.push(dials.follow([layer.opacity], (stop) => (node.style.opacity = values[stop])));
  else node.style.opacity = layer.opacity ?? "";
  node.classList.toggle("crisp", !!layer.crisp);
  return { node, end: () => ends.forEach((each) => each?.()) };
}

function tag(name, className, properties) {
  return Object.assign(document.createElement(name), { className, ...properties });
}
