// The tab's side of a visitor's workspace: it keeps the secret, says that it is still open, and
// carries files both ways. server/uploads.py and server/downloads.py are the other side.

const PIECE_BYTES = 2_000_000;
const RETRY_MS = 1500;
const SEEN_MS = 20_000;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export default function ({ data, setTriggerValue }) {
  const tab = (window.visrecTab ??= start());
  tab.bells[data.place] = (value) => setTriggerValue("ring", value);
  tab.hear(data);
  return () => data.place === "page" || delete tab.bells[data.place];
}

function start() {
  const tab = { bells: {}, hear, send, note };
  const lanes = { files: [], drawing: [] };
  const tray = document.body.appendChild(Object.assign(document.createElement("div"), { className: "tray" }));
  let mine = JSON.parse(sessionStorage.getItem("visrec")) ?? { secret: "", hasWork: false };
  let [server, sent, isLost, timer] = [null, 0, false, 0];

  // Python says which workspace it is showing. The tab takes that one unless it has its own.
  function hear(data) {
    server = data;
    const isAnswered = !mine.secret || data.answered === mine.secret;
    if (data.secret !== mine.secret && isAnswered) [mine.secret, sent, isLost] = [data.secret, 0, false];
    if (data.secret === mine.secret) keep(data.hasWork || data.received < sent);
    if (!timer || !isBehind()) ring();
  }

  function keep(hasWork) {
    sessionStorage.setItem("visrec", JSON.stringify((mine = { ...mine, hasWork })));
    if (hasWork) document.cookie = "visrec-work=1; path=/; SameSite=Strict";
  }

  // Have the page run again, until it has seen all that this tab has to say.
  const isBehind = () => isLost || server.isWaiting || server.secret !== mine.secret || server.received < sent;
  function ring(place = "page") {
    timer = clearTimeout(timer);
    if (!isBehind()) return;
    (tab.bells[place] ?? tab.bells.page)(mine);
    timer = setTimeout(ring, RETRY_MS);
  }

  async function beSeen() {
    const headers = { "Visrec-Secret": mine.secret };
    const answer = await fetch("visrec/seen", { method: "POST", headers }).catch(() => null);
    if (answer?.status === 410 && headers["Visrec-Secret"] === mine.secret) ring(void (isLost = true));
  }

  // A line in the corner of the page. `progress` runs from 0 to 1; a line without it stays until clicked.
  function note() {
    const line = tray.appendChild(document.createElement("div"));
    line.role = "status";
    line.show = (text, progress) => {
      const end = progress === undefined ? { textContent: "OK", onclick: () => line.remove() } : {};
      const widget = document.createElement(progress === undefined ? "button" : "progress");
      line.replaceChildren(text, Object.assign(widget, progress === null ? {} : { value: progress, ...end }));
    };
    return line;
  }

  function send(to, files, { typed = [], isDrawing = false } = {}) {
    const listing = { files: files.map((file) => [file.webkitRelativePath || file.name, file.size]), typed };
    const name = isDrawing ? "your drawing" : files.length > 1 ? `${files.length} files` : files[0].name;
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const parcel = { id, to, name, isDrawing, body: new Blob([JSON.stringify(listing), "\n", ...files]), line: note() };
    if (!isDrawing) parcel.line.show(`Next: ${name}`, 0);
    const lane = lanes[isDrawing ? "drawing" : "files"];
    if (lane.push(parcel) === 1) empty(lane);
  }

  async function empty(lane) {
    for (; lane.length; lane.shift()) {
      const parcel = lane[0];
      const isOutdated = parcel.isDrawing && lane.slice(1).some((later) => later.to === parcel.to);
      const problem = isOutdated ? "" : await transmit(parcel);
      if (problem) parcel.line.show(`Could not send ${parcel.name}. ${problem}`);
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
        keep(true);
        sent = Math.max(sent, +responseText);
        ring("dialog");
        return "";
      }
      if (status === 400 || status === 413 || (status === 404 && ++misses > 5)) return responseText;
      if (!(await isReadable(parcel, start))) return "It was moved or changed. Choose it again.";
      if (status === 416) start = 0;
      if (status === 410) beSeen();
      parcel.line.show(`Waiting for the connection, to send ${parcel.name}…`, start / parcel.body.size);
      await pause(RETRY_MS);
    }
  }

  const piece = (parcel, start) => parcel.body.slice(start, start + PIECE_BYTES);
  const isReadable = (parcel, start) => piece(parcel, start).arrayBuffer().then(Boolean, () => false);

  function post(parcel, start) {
    const { id, to, body, isDrawing } = parcel;
    const query = new URLSearchParams({ id, to, start, size: body.size, ...(isDrawing && { drawing: 1 }) });
    const request = new XMLHttpRequest(); // fetch cannot tell how much it has sent
    let stall;
    request.upload.onprogress = request.onloadstart = ({ loaded }) => {
      if (!isDrawing) parcel.line.show(`Sending ${parcel.name}…`, (start + loaded) / body.size);
      clearTimeout(stall);
      stall = setTimeout(() => request.abort(), 2 * SEEN_MS); // a dead line may never say so
    };
    request.open("POST", `visrec/upload?${query}`);
    request.setRequestHeader("Visrec-Secret", mine.secret);
    request.send(piece(parcel, start));
    return new Promise((resolve) => (request.onloadend = () => resolve(request, clearTimeout(stall))));
  }

  // An uploader is plain HTML (pickers/files.py) whose attributes say where its files go.
  function take(uploader, files) {
    const { to, megabytes, field } = uploader.dataset;
    const fitting = files.filter((file) => file.size <= megabytes * 1e6);
    for (const file of files.filter((file) => !fitting.includes(file)).slice(0, 3)) {
      note().show(`${file.name} is too large: the limit is ${megabytes} MB. Save a smaller copy.`);
    }
    const typed = field ? [document.querySelector(`.st-key-${field} input`)?.value ?? ""] : [];
    if (fitting.length) send(to, fitting, { typed });
  }

  function chosen({ target: input }) {
    if (!input.matches?.(".uploader input")) return;
    take(input.closest(".uploader"), [...input.files]);
    input.value = "";
  }

  // A download button is plain HTML too (kit/show.py). The browser saves the file, as from a link.
  async function download(button) {
    const [line, name] = [note(), button.lastChild.textContent];
    line.show(`Preparing: ${name}…`, null);
    button.disabled = true;
    const request = { method: "POST", headers: { "Visrec-Secret": mine.secret } };
    const answer = await fetch(`visrec/offer/${button.dataset.offer}`, request).catch(() => null);
    if (answer?.ok) {
      const { ticket, isLong } = await answer.json();
      Object.assign(document.createElement("a"), { href: `visrec/download/${ticket}`, download: "" }).click();
      for (let news; isLong && (news = await fetch(`visrec/progress/${ticket}`).catch(() => null))?.ok; ) {
        line.show(`Saving: ${name}…`, await news.json());
        await pause(500);
      }
      line.remove();
    } else {
      line.show(`Could not save: ${name}. ${answer ? await answer.text() : "The connection is down."}`);
      tab.bells.page(mine);
    }
    button.disabled = false;
  }

  addEventListener("click", ({ target }) => target.closest?.("[data-offer]") && download(target.closest("[data-offer]")));
  addEventListener("change", chosen, true);
  // While the system's picker is open, the page may be redrawn without this input.
  addEventListener("click", ({ target }) => target.matches?.(".uploader input") && (target.onchange = chosen), true);
  ondragover = ondrop = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault(); // or a drop beside the uploader would open the file in place of the page
    const uploader = event.target.closest(".uploader");
    if (!uploader) event.dataTransfer.dropEffect = "none";
    else if (event.type === "drop") dropped(event.dataTransfer).then((files) => take(uploader, files));
  };
  onbeforeunload = (event) => void (lanes.files.length && event.preventDefault());
  onpageshow = ononline = document.onvisibilitychange = beSeen;
  setInterval(beSeen, SEEN_MS);

  // Streamlit adds to the history whenever Python writes the address. Back should leave the page.
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) =>
    new URL(url, location).pathname === location.pathname ? history.replaceState(state, title, url) : push(state, title, url);
  return tab;
}

// The dropped files, with those inside folders under their paths.
async function dropped({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return [...files];
  const found = [];
  for (const entry of entries) {
    if (entry.isFile) found.push(new File([await new Promise((ok) => entry.file(ok))], entry.fullPath.slice(1)));
    const reader = entry.createReader?.();
    for (let some; reader && (some = await new Promise((ok) => reader.readEntries(ok))).length; ) entries.push(...some);
  }
  return found;
}
