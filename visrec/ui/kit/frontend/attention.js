// Shade a picture by one of many maps. Row i of the image `maps` is the map of patch i.

const SIDE = 28; // a patch on the canvas
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export default function ({ parentElement: root, data }) {
  const canvas = root.querySelector("canvas");
  if (canvas.shown === data.maps) return;
  canvas.shown = data.maps;
  Promise.all([data.picture, data.maps].map(load)).then(
    (images) => canvas.shown === data.maps && follow(canvas, data, ...images),
  );
}

async function load(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

function follow(canvas, { rows, columns }, picture, maps) {
  Object.assign(canvas, { width: columns * SIDE, height: rows * SIDE });
  const pen = canvas.getContext("2d");
  let [column, row] = [0, 0];

  function show(x, y) {
    column = Math.max(0, Math.min(columns - 1, Math.floor(x)));
    row = Math.max(0, Math.min(rows - 1, Math.floor(y)));
    canvas.dataset.patch = row * columns + column;
    Object.assign(pen, { globalCompositeOperation: "source-over", imageSmoothingEnabled: false });
    for (let r = 0; r < rows; r++)
      pen.drawImage(
        maps,
        r * columns,
        canvas.dataset.patch,
        columns,
        1,
        0,
        r * SIDE,
        canvas.width,
        SIDE,
      );
    pen.fillStyle = "#fff3"; // so that the picture shows faintly everywhere
    pen.fillRect(0, 0, canvas.width, canvas.height);
    Object.assign(pen, { globalCompositeOperation: "multiply", imageSmoothingEnabled: true });
    pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
    Object.assign(pen, {
      globalCompositeOperation: "source-over",
      strokeStyle: "#e69f00",
      lineWidth: 5,
    });
    pen.strokeRect(column * SIDE, row * SIDE, SIDE, SIDE);
  }

  canvas.onpointermove = canvas.onpointerdown = ({ offsetX, offsetY }) =>
    show((offsetX / canvas.clientWidth) * columns, (offsetY / canvas.clientHeight) * rows);
  canvas.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    show(column + ARROWS[event.key][0], row + ARROWS[event.key][1]);
  };
  show(columns / 2, rows / 2);
}
