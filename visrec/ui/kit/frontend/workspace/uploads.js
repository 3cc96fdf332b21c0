// Send files and drawings until they arrive. server/uploads.py describes the parcels.

const PIECE_BYTES = 2_000_000;

function startUploads(tab) {
  const lanes = { files: [], drawing: [] };

  function send(to, files, { typed = [], isDrawing = false } = {}) {
    const listing = {
      files: files.map((file) => [file.webkitRelativePath || file.name, file.size]),
      typed,
    };
    const name = isDrawing
      ? "your drawing"
      : files.length > 1
        ? `${files.length} files`
        : files[0].name;
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const parcel = {
      id,
      to,
      name,
      isDrawing,
      body: new Blob([JSON.stringify(listing), "\n", ...files]),
      line: tab.newLine(),
    };
    if (!isDrawing) parcel.line.progress(`Next: ${name}`, 0);
    const lane = lanes[isDrawing ? "drawing" : "files"];
    if (lane.push(parcel) === 1) empty(lane);
  }

  async function empty(lane) {
    for (; lane.length; lane.shift()) {
      const parcel = lane[0];
      const isOutdated = parcel.isDrawing && lane.slice(1).some((later) => later.to === parcel.to);
      const problem = isOutdated ? "" : await transmit(parcel);
      if (problem) parcel.line.problem(`Could not send ${parcel.name}. ${problem}`);
      else parcel.line.remove();
    }
  }

  // Send a parcel piece by piece. Gives "" once it is there, or else why it cannot be.
  async function transmit(parcel) {
    let [start, misses] = [0, 0];
    while (true) {
      const { status, responseText } = await post(parcel, start);
      if (status === 200) {
        if ((start += PIECE_BYTES) < parcel.body.size) continue;
        tab.announce(+responseText);
        return "";
      }
      if (status === 400 || status === 413 || (status === 404 && ++misses > 5)) return responseText;
      if (!(await isReadable(parcel, start))) return "It was moved or changed. Choose it again.";
      if (status === 416) start = 0;
      if (status === 410) tab.beSeen();
      parcel.line.progress(
        `Waiting for the connection, to send ${parcel.name}…`,
        start / parcel.body.size,
      );
      await pause(RETRY_MS);
    }
  }

  const piece = (parcel, start) => parcel.body.slice(start, start + PIECE_BYTES);
  const isReadable = (parcel, start) =>
    piece(parcel, start)
      .arrayBuffer()
      .then(Boolean, () => false);

  function post(parcel, start) {
    const { id, to, body, isDrawing } = parcel;
    const query = new URLSearchParams({
      id,
      to,
      start,
      size: body.size,
      ...(isDrawing && { drawing: 1 }),
    });
    const request = new XMLHttpRequest(); // fetch cannot tell how much it has sent
    let stall;
    request.upload.onprogress = request.onloadstart = ({ loaded }) => {
      if (!isDrawing) parcel.line.progress(`Sending ${parcel.name}…`, (start + loaded) / body.size);
      clearTimeout(stall);
      stall = setTimeout(() => request.abort(), 2 * SEEN_MS); // a dead line may never say so
    };
    request.open("POST", `visrec/upload?${query}`);
    request.setRequestHeader("Visrec-Secret", tab.secret());
    request.send(piece(parcel, start));
    return new Promise(
      (resolve) => (request.onloadend = () => resolve(request, clearTimeout(stall))),
    );
  }

  // An uploader is plain HTML (pickers/files.py) whose attributes say where its files go.
  function take(uploader, files) {
    const { to, megabytes, field } = uploader.dataset;
    const fitting = files.filter((file) => file.size <= megabytes * 1e6);
    for (const file of files.filter((file) => !fitting.includes(file)).slice(0, 3)) {
      tab
        .newLine()
        .problem(`${file.name} is too large: the limit is ${megabytes} MB. Save a smaller copy.`);
    }
    const typed = field ? [document.querySelector(`.st-key-${field} input`)?.value ?? ""] : [];
    if (fitting.length) send(to, fitting, { typed });
  }

  function chosen({ target: input }) {
    if (!input.matches?.(".uploader input")) return;
    take(input.closest(".uploader"), [...input.files]);
    input.value = "";
  }

  function opening({ target: input }) {
    if (!input.matches?.(".uploader input")) return;
    input.webkitdirectory = input.dataset.takes === "folder"; // Streamlit strips this attribute
    input.onchange = chosen; // while the system's picker is open, a redraw may remove the input
  }

  addEventListener("change", chosen, true);
  addEventListener("click", opening, true);
  ondragover = ondrop = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault(); // or a drop beside the uploader would open the file in place of the page
    const uploader = event.target.closest(".uploader");
    if (!uploader) event.dataTransfer.dropEffect = "none";
    else if (event.type === "drop")
      dropped(event.dataTransfer).then((files) => take(uploader, files));
  };
  onbeforeunload = (event) => void (lanes.files.length && event.preventDefault());
  return send;
}

// The dropped files, with those inside folders under their paths.
async function dropped({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return [...files];
  const found = [];
  for (const entry of entries) {
    if (entry.isFile)
      found.push(new File([await new Promise((ok) => entry.file(ok))], entry.fullPath.slice(1)));
    const reader = entry.createReader?.();
    for (let some; reader && (some = await new Promise((ok) => reader.readEntries(ok))).length;)
      entries.push(...some);
  }
  return found;
}
