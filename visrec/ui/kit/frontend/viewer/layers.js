// Each kind of layer gives its node, and a way to draw it at its dials' stops.

const REST_MS = 250; // a canvas out of sight is painted only when the hand has rested this long

const within = (stop, count) => Math.max(0, Math.min(count - 1, stop));

function frames({ frames, order, counts = [order.length], pieces }) {
  const node = tag("div", "frames");
  const whole = (frame) => frame.replace(/<@(\d+)>/g, (_, number) => pieces[number]);
  const made = frames.map((frame) => tag("div", "frame", { innerHTML: whole(frame) }));
  for (const image of made.flatMap((frame) => [...frame.querySelectorAll("img")]))
    image.decoding = "sync"; // or it would blink
  let before;
  const draw = (...stops) => {
    const moved = Math.max(
      0,
      stops.findIndex((stop, dial) => stop !== before?.[dial]),
    );
    const first = counts.slice(0, moved).reduce((all, count) => all + count, 0);
    const frame = made[order[first + within(stops[moved], counts[moved])]];
    before = stops;
    if (frame !== node.firstChild) node.replaceChildren(frame);
  };
  return { node, draw };
}

function readout({ parts, fields }) {
  const node = tag("div", "frames");
  const text = ({ values, words, decimals }, stop) => {
    const value = values[within(stop, values.length)];
    return words ? words[value] : (value / 10 ** decimals).toFixed(decimals);
  };
  const draw = (stop) =>
    (node.innerHTML = parts.map((part, i) => (i % 2 ? text(fields[part], stop) : part)).join(""));
  return { node, draw };
}

function verdict({ levels, html }) {
  const node = tag("div", "frames");
  const draw = (pointed, stop) =>
    (node.innerHTML = html[+(stop >= levels[within(pointed, levels.length)])]);
  return { node, draw };
}

// A canvas. `paint(pixels, ...stops)` fills its RGBA bytes.
function painted([height, width], paint) {
  const node = tag("canvas", "layer", { width, height });
  const [pen, image] = [node.getContext("2d"), new ImageData(width, height)];
  let [inSight, waiting, timer] = [true];

  function catchUp() {
    clearTimeout(timer);
    if (!waiting) return;
    paint(image.data, ...waiting);
    pen.putImageData(image, 0, 0);
    waiting = null;
  }
  function draw(...stops) {
    waiting = stops;
    clearTimeout(timer);
    if (inSight) catchUp();
    else timer = setTimeout(catchUp, REST_MS);
  }
  const sight = new IntersectionObserver(
    (seen) => (inSight = seen.at(-1).isIntersecting) && catchUp(),
  );
  sight.observe(node);
  return { node, draw, end: () => sight.disconnect() };
}

const opaque = (color) => new Uint32Array(Uint8Array.of(...color, 255).buffer)[0];

function tint({ levels, when, color, shape }) {
  const ink = opaque(color);
  return painted(shape, ({ buffer }, stop) => {
    const pixels = new Uint32Array(buffer);
    const [low, high] = { from: [-1e9, stop], before: [stop + 1, 1e9], at: [stop, stop] }[when];
    for (let i = 0; i < pixels.length; i++)
      pixels[i] = levels[i] >= low && levels[i] <= high ? ink : 0;
  });
}

function masks({ bits, color, shape }) {
  const [ink, size] = [opaque(color), Math.ceil((shape[0] * shape[1]) / 8)];
  return painted(shape, ({ buffer }, stop) => {
    const [pixels, start] = [new Uint32Array(buffer), within(stop, bits.length / size) * size];
    for (let i = 0; i < pixels.length; i++)
      pixels[i] = bits[start + (i >> 3)] & (128 >> (i & 7)) ? ink : 0;
  });
}

// Only the terms whose weight has changed are added again.
function sum({ base, left, right, weights, channels, terms, shape }) {
  const [m, n] = [left.length / channels / terms, right.length / channels / terms];
  const planes = Array.from({ length: channels }, () => Float64Array.from(base));
  const added = new Float64Array(terms);

  // Four terms in one pass over the picture take half the time.
  function add(plane, channel, changes) {
    const four = [0, 1, 2, 3].map((k) => changes[k] ?? { term: 0, by: 0 });
    const starts = four.map(({ term }) => channel * terms + term);
    const [a, b, c, d] = starts.map((at) => new Float64Array(right.subarray(at * n, at * n + n)));
    for (let i = 0, at = 0; i < m; i++) {
      const [p, q, r, s] = four.map(({ by }, k) => by * left[starts[k] * m + i]);
      for (let j = 0; j < n; j++) plane[at++] += p * a[j] + q * b[j] + r * c[j] + s * d[j];
    }
  }

  return painted(shape, (pixels, ...stops) => {
    const changes = [];
    for (let term = 0; term < terms; term++) {
      const weight = weights.reduce(
        (all, w, d) => all + w[within(stops[d], w.length / terms) * terms + term],
        0,
      );
      if (weight !== added[term]) changes.push({ term, by: weight - added[term] });
      added[term] = weight;
    }
    for (let first = 0; first < changes.length; first += 4)
      planes.forEach((plane, channel) => add(plane, channel, changes.slice(first, first + 4)));
    const [red, green = red, blue = red] = planes;
    for (let i = 0, at = 0; i < red.length; i++) {
      pixels[at++] = red[i];
      pixels[at++] = green[i];
      pixels[at++] = blue[i];
      pixels[at++] = 255;
    }
  });
}
