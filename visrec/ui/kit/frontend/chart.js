// Draw a Plotly figure in the page's colors. Plotly.react with a constant uirevision keeps the
// camera and zoom when the figure changes, which st.plotly_chart cannot do.

const charts = new WeakMap();
const FIRST_DRAW_DELAY = 600; // ms: a chart out of sight lets the page's result come first
const REM = 15; // px: figures give their sizes for a page of this font size
const FONT_SIZE = 13; // px, at least
const zoom = () => parseFloat(getComputedStyle(document.documentElement).fontSize) / REM;

const loadPlotly = () =>
  (window.visrecPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: "visrec/plotly.min.js" });
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => reject(delete window.visrecPlotly);
    document.head.append(script);
  }));

export default function ({ parentElement: root, data, setStateValue }) {
  if (!charts.has(root)) charts.set(root, start(root));
  const chart = charts.get(root);
  chart.update(data, (point) => setStateValue("clicked", point));
  return () => {
    chart.stop();
    charts.delete(root);
  };
}

function start(root) {
  const plot = root.appendChild(document.createElement("div"));
  plot.role = "figure";
  let figure, shown, onClick, pending, inSight, stopped, moves, ends, isMoving, drawnZoom;

  // The traces that follow a dial take its present stop's points.
  function placed() {
    const traces = figure.data.map((trace) => ({ ...trace }));
    for (const { dial, trace, count, columns } of moves) {
      const stop = Math.min(dials.stop(dial), count - 1);
      for (const [name, all] of Object.entries(columns)) {
        const size = all.length / count;
        traces[trace][name] = [...all.subarray(stop * size, (stop + 1) * size)];
      }
    }
    return traces;
  }

  // At most once a frame, and after the viewers, which are quicker.
  function move() {
    pending = true;
    if (isMoving || !inSight) return;
    isMoving = true;
    requestAnimationFrame(() =>
      setTimeout(() => draw().finally(() => (isMoving = false) || (pending && move()))),
    );
  }

  async function draw() {
    if (!pending) return;
    const Plotly = await loadPlotly();
    if (!pending || stopped) return;
    pending = false;
    const isNew = !plot.layout;
    drawnZoom = zoom();
    const wanted = {
      uirevision: "keep",
      ...figure.layout,
      height: undefined,
      template: theme(root),
    };
    const layout = enlarged(wanted, drawnZoom);
    const camera = plot._fullLayout?.scene?._scene?.getCamera(); // a touch drag is not in uirevision
    if (layout.scene) layout.scene.camera = camera ?? fitted(layout.scene.camera, plot);
    for (const axis of Object.values(layout.template.layout.scene))
      axis.tickfont = { size: Math.sqrt(12 * FONT_SIZE * drawnZoom) }; // 3D ticks get size² / 12
    await Plotly.react(plot, enlarged(placed(), drawnZoom), layout, {
      displaylogo: false,
      scrollZoom: false,
      modeBarButtons: [
        layout.scene ? ["toImage", "zoom3d", "tableRotation"] : ["toImage", "resetScale2d"],
      ],
    });
    if (isNew)
      plot.on("plotly_click", ({ points: [point] }) => isHeatmap() || onClick?.(describe(point)));
  }

  // Plotly reports a click at its last hover, which lags behind a quick pointer by whole cells.
  const isHeatmap = () => figure.data[0]?.type === "heatmap";
  plot.onpointerdown = plot.onpointerup = ({
    type,
    pointerType,
    target,
    button,
    clientX,
    clientY,
  }) => {
    // Plotly covers the page while a mouse button is down, and a finger may be starting to scroll.
    const isClick = button === 0 && (type === "pointerup") === (pointerType === "touch");
    if (!isClick || !isHeatmap() || !target.matches(".nsewdrag")) return;
    const { left, top } = target.getBoundingClientRect();
    const x = Math.round(plot._fullLayout.xaxis.p2c(clientX - left));
    const y = Math.round(plot._fullLayout.yaxis.p2c(clientY - top));
    onClick?.(describe({ x, y, pointNumber: [y, x], curveNumber: 0 }));
  };

  const sight = new IntersectionObserver((entries) => {
    if ((inSight = entries.at(-1).isIntersecting)) draw();
  });
  const size = new ResizeObserver(() => {
    const { width, height } = plot._fullLayout ?? {};
    if (!width || !plot.clientWidth) return;
    if (drawnZoom !== zoom()) move();
    const excess = Math.max(
      Math.abs(width - plot.clientWidth),
      Math.abs(height - plot.clientHeight),
    );
    if (excess >= 1) window.Plotly.Plots.resize(plot);
  });
  sight.observe(plot);
  size.observe(plot);
  const timer = setTimeout(draw, FIRST_DRAW_DELAY);

  return {
    async update(data, send) {
      onClick = data.clickable ? send : null;
      plot.ariaLabel = data.alt;
      const color = getComputedStyle(root).getPropertyValue("--st-text-color");
      const wanted = data.figure + JSON.stringify(data.moves) + color;
      if (wanted === shown) return;
      shown = wanted;
      const parsed = JSON.parse(data.figure);
      plot.style.height = `${(parsed.layout.height ?? 360) / REM}rem`;
      const unpacked = await unpack(data.moves);
      if (wanted !== shown || stopped) return;
      [figure, moves] = [parsed, unpacked];
      ends?.();
      ends = dials.follow(
        moves.map((each) => each.dial),
        move,
      );
    },
    stop() {
      stopped = true;
      ends?.();
      clearTimeout(timer);
      sight.disconnect();
      size.disconnect();
      window.Plotly?.purge(plot); // frees its WebGL context, of which a browser has few
      plot.remove();
    },
  };
}

// Plotly knows only pixels, so text, margins, lines and markers are grown with the page's rem.
function enlarged(value, by, name = "", owner = "") {
  if (typeof value === "number") {
    if (name === "size" && owner.endsWith("font")) return by * Math.max(value, FONT_SIZE);
    const grows = owner === "margin" || ["line.width", "marker.size"].includes(`${owner}.${name}`);
    return grows ? by * value : value;
  }
  if (Array.isArray(value))
    return value[0]?.constructor === Object ? value.map((each) => enlarged(each, by)) : value;
  if (value?.constructor !== Object || value.bdata) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, enlarged(each, by, key, name)]),
  );
}

// Plotly fits a 3D scene to its height alone, so in a narrow chart the camera steps back.
function fitted(camera, plot) {
  const back = Math.max(1, (1.3 * plot.clientHeight) / plot.clientWidth);
  const { x, y, z } = camera.eye;
  return { ...camera, eye: { x: back * x, y: back * y, z: back * z } };
}

function describe({ x, y, pointNumber, curveNumber, customdata }) {
  const at = Date.now(); // so that a second click on the same point is news too
  return { x, y, index: pointNumber, trace: curveNumber, customdata: customdata ?? null, at };
}

function theme(root) {
  const style = (name) => getComputedStyle(root).getPropertyValue(`--st-${name}`).trim();
  const grid = "rgba(128, 128, 128, 0.25)";
  const lines = { gridcolor: grid, zerolinecolor: "rgba(128, 128, 128, 0.6)", linecolor: grid };
  const axis = { ...lines, automargin: true, title: { standoff: 8 } };
  const wall = { gridcolor: "#8c939c", showbackground: false, showspikes: false };
  return {
    data: {
      bar: [{ constraintext: "none" }],
      scatter: [{ line: { width: 2.5 }, marker: { size: 6 } }],
    },
    layout: {
      hoverlabel: { font: { size: FONT_SIZE } },
      font: { color: style("text-color"), family: style("font"), size: FONT_SIZE },
      paper_bgcolor: "rgba(0, 0, 0, 0)",
      plot_bgcolor: "rgba(0, 0, 0, 0)",
      modebar: { bgcolor: "rgba(0, 0, 0, 0)", color: "gray", activecolor: style("primary-color") },
      xaxis: axis,
      yaxis: axis,
      scene: { xaxis: wall, yaxis: wall, zaxis: wall },
    },
  };
}
