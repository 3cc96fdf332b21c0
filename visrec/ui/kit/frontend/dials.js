// Where each dial stands. A Streamlit slider reports only on release, so it is watched instead.

const dials = (window.visrecDials ??= watchDials());

function watchDials() {
  const [turned, lastMoved, followers] = [new Map(), new Map(), new Set()];
  // Each dial is looked up once, however many layers follow it.
  const tell = (known = {}) => followers.forEach((follower) => follower(known));

  new MutationObserver((changes) => {
    for (const { target } of changes) {
      const key = target.type === "range" && target.closest(".stElementContainer")?.className;
      const name = key && key.match(/st-key-(\S+)/)?.[1].split("--")[0];
      // A repeated slider that is only catching up must not take over from the one in hand.
      if (name && lastMoved.get(name) !== document.activeElement) lastMoved.set(name, target);
    }
    tell();
  }).observe(document.body, { subtree: true, attributeFilter: ["aria-valuetext", "data-stop"] });

  return {
    stop(name) {
      const slider = lastMoved.get(name)?.isConnected
        ? lastMoved.get(name)
        : name && document.querySelector(`.st-key-${name} .stSlider input`);
      if (slider) return Math.round((slider.value - slider.min) / slider.step);
      const mark = document.querySelector(`[data-dial="${name}"]`);
      return mark ? +mark.dataset.stop : (turned.get(name) ?? 0);
    },
    turn: (name, stop) => turned.set(name, stop) && tell(),
    // Call `draw` with these dials' stops, now and whenever they change. Gives a way to end that.
    follow(names, draw) {
      let shown;
      const follower = (known = {}) => {
        const stops = names.map((name) => (known[name] ??= this.stop(name)));
        if (`${stops}` === shown) return;
        shown = `${stops}`;
        draw(...stops);
      };
      followers.add(follower);
      follower();
      requestAnimationFrame(() => follower()); // the mark may be drawn just after its viewer
      return () => followers.delete(follower);
    },
  };
}

// Replace every array that Python packed, however deep, with a typed array.
async function unpack(value) {
  if (value === null || typeof value !== "object") return value;
  if (value.packed) {
    const text = atob(value.packed);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new window[`${value.type}Array`](await new Response(stream).arrayBuffer());
  }
  const parts = await Promise.all(Object.values(value).map(unpack));
  if (Array.isArray(value)) return parts;
  return Object.fromEntries(Object.keys(value).map((name, i) => [name, parts[i]]));
}
