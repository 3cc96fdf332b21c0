// Each kind of layer gives its node, and a way to draw it at its dials' stops.

const within = (stop, count) => Math.max(0, Math.min(count - 1, stop));

function frames({ frames, order, counts = [order.length], pieces }) {
  const node = tag("div", "frames");
  const whole = (frame) => frame.replace(/<@(\d+)>/g, (_, number) => pieces[number]);
  const made = frames.map((frame) => tag("div", "frame", { innerHTML: whole(frame) }));
  for (const image of made.flatMap((frame) => [...frame.querySelectorAll("img")]))
    image.decoding = "sync"; // or it would blink
  let before;
  const draw = (...stops) => {
    const moved = Math.max(0, stops.findIndex((stop, dial) => stop !== before?.[dial]));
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
  const draw = (pointed, stop) => (node.innerHTML = html[+(stop >= levels[within(pointed, levels.length)])]);
  return { node, draw };
}

// A canvas. `paint(pixels, ...stops)` fills its RGBA bytes.
function painted([height, width], paint) {
  const node = tag("canvas", "layer", { width, height });
  const [pen, image] = [node.getContext("2d"), new ImageData(width, height)];
  const draw = (...stops) => {
    paint(image.data, ...stops);
    pen.putImageData(image, 0, 0);
  };
  return { node, draw };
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

  function add(plane, weight, term) {
    const row = right.subarray(term * n, (term + 1) * n);
    for (let i = 0, at = 0; i < m; i++) {
      const factor = weight * left[term * m + i];
      for (let j = 0; j < n; j++) plane[at++] += factor * row[j];
    }
  }

  return painted(shape, (pixels, ...stops) => {
    for (let t = 0; t < terms; t++) {
      const weight = weights.reduce(
        (all, w, d) => all + w[within(stops[d], w.length / terms) * terms + t],
        0,
      );
      if (weight !== added[t])
        planes.forEach((plane, c) => add(plane, weight - added[t], c * terms + t));
      added[t] = weight;
    }
    const [red, green = red, blue = red] = planes;
    for (let i = 0, at = 0; i < red.length; i++) {
      pixels[at++] = red[i];
      pixels[at++] = green[i];
      pixels[at++] = blue[i];
      pixels[at++] = 255;
    }
  });
}
