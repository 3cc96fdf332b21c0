// The layers that turn a dial: a pointer over a picture, and a player.

function pointer({ turns, labels, grid: [rows, columns], start, ring }) {
  const node = tag("div", "pointer", { tabIndex: 0, role: "application" });
  node.ariaLabel = "Point here, or use the arrow keys";
  const mark = node.appendChild(tag("i", "", { hidden: !ring }));
  let column, row;

  function point(x, y) {
    [column, row] = [within(Math.floor(x), columns), within(Math.floor(y), rows)];
    mark.style.left = `${(100 * (column + 0.5)) / columns}%`;
    mark.style.top = `${(100 * (row + 0.5)) / rows}%`;
    dials.turn(turns, labels[row * columns + column]);
  }

  node.onpointermove = node.onpointerdown = ({ clientX, clientY }) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    point(((clientX - left) / width) * columns, ((clientY - top) / height) * rows);
  };
  node.onkeydown = (event) => {
    const stride = Math.ceil(columns / 64);
    const [x, y] =
      { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ??
      [];
    if (x === undefined) return;
    event.preventDefault();
    point(column + stride * x, row + stride * y);
  };
  point(start[0] * columns, start[1] * rows);
  return { node };
}

function player({ turns, count, label, seconds, start }) {
  const node = tag("div", "player", { role: "group", ariaLabel: label });
  const range = tag("input", "", { type: "range", max: count - 1, ariaLabel: label });
  const go = (stop) => dials.turn(turns, within(stop, count));
  let timer;

  function button(icon, name, onclick) {
    const made = tag("button", "button", { ariaLabel: name, title: name, onclick });
    made.append(tag("i", "", { textContent: icon, ariaHidden: true }));
    return made;
  }
  function look(icon, name) {
    Object.assign(toggle, { ariaLabel: name, title: name }).firstChild.textContent = icon;
  }
  function pause() {
    timer = clearInterval(timer);
    look("play_arrow", "Play");
  }
  function play() {
    if (+range.value === count - 1) go(0);
    const [first, began, beat] = [+range.value, performance.now(), (1000 * seconds) / count];
    timer = setInterval(
      () => {
        go(first + Math.round((performance.now() - began) / beat));
        if (+range.value === count - 1) pause();
      },
      Math.max(beat, 30),
    );
    look("pause", "Pause");
  }

  const step = (by) => () => go(+range.value + by, pause());
  const toggle = button("play_arrow", "Play", () => (timer ? pause() : play()));
  range.oninput = step(0);
  node.append(
    toggle,
    button("chevron_left", "Step back", step(-1)),
    button("chevron_right", "Step on", step(1)),
    range,
  );
  go(start);
  const unfollow = dials.follow([turns], (stop) => (range.value = stop));
  return { node, end: () => unfollow(pause()) };
}
