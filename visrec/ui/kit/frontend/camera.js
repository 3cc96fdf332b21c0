// The camera. Shots and recordings are sent like uploads. While it is `running`, small frames go
// to Python one at a time (server/frames.py), and the answers say what to draw.

const FRAME_MS = 66; // at most 15 frames a second
const RETRY_MS = 500;
const PATIENCE_MS = 30_000;
const NO_CAMERA = "The camera did not start. Allow it in the browser's address bar, or use Upload.";
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const cameras = new WeakMap();

export default function ({ parentElement: root, data, setTriggerValue }) {
  if (!cameras.has(root)) cameras.set(root, start(root, data));
  const camera = Object.assign(cameras.get(root), { data, setTriggerValue });
  return () => camera.close(cameras.delete(root));
}

function start(root, data) {
  const find = (selector) => root.querySelector(selector);
  const [section, video] = [find("section"), find("video")];
  const camera = { data, find, grab, say, close };
  let [facingMode, turn, wasShown] = ["user", 0, false]; // `turn` changes whenever the stream does

  // The camera is off in a hidden tab and behind a lecture's other screens. Scrolled out of sight,
  // it only sends no frames.
  const isShown = () => !document.hidden && getComputedStyle(section).visibility === "visible";
  const watcher = new IntersectionObserver((changes) => {
    camera.isInSight = changes.at(-1).isIntersecting;
    if (isShown() !== wasShown) open();
  });

  function stop() {
    turn++;
    video.srcObject?.getTracks().forEach((track) => track.stop());
    find(".shutter").disabled = find(".record").disabled = true;
    endRecording();
  }

  async function open() {
    stop();
    if (!(wasShown = isShown())) return;
    const mine = turn;
    try {
      const stream = await navigator.mediaDevices.getUserMedia({
        video: { facingMode, height: 720 },
      });
      if (mine !== turn) return stream.getTracks().forEach((track) => track.stop());
      const [track] = stream.getTracks();
      track.onended = () => say("The camera was unplugged, or another program took it.", stop());
      section.classList.toggle("mirrored", track.getSettings().facingMode !== "environment");
      video.srcObject = stream;
      video.onplaying = () => {
        video.onplaying = null;
        find(".shutter").disabled = find(".record").disabled = false;
        say("");
        if (camera.data.running) run(camera, () => mine === turn);
      };
      const devices = await navigator.mediaDevices.enumerateDevices();
      find(".flip").hidden = devices.filter((device) => device.kind === "videoinput").length < 2;
    } catch {
      say(NO_CAMERA);
    }
  }

  function close() {
    stop();
    watcher.disconnect();
    document.removeEventListener("visibilitychange", open);
  }

  function grab(side = Infinity) {
    return copy(video, video.videoWidth, video.videoHeight, side);
  }

  function say(problem) {
    Object.assign(find(".problem"), { textContent: problem, hidden: !problem });
  }

  find(".flip").onclick = () => open((facingMode = facingMode === "user" ? "environment" : "user"));
  find(".stop").onclick = () => camera.setTriggerValue("stopped", true);
  find(".shutter").onclick = () => {
    const { to, field } = camera.data;
    const typed = field ? [document.querySelector(`.st-key-${field} input`)?.value ?? ""] : [];
    const name = `camera-${(sessionStorage.shots = +(sessionStorage.shots ?? 0) + 1)}.jpg`;
    window.visrecTab.send(to, [new File([jpeg(grab())], name)], { typed });
  };
  const endRecording = recordWhileHeld(camera);
  find(".record").hidden = !data.recording;
  find(".stop").hidden = !data.running;
  section.classList.toggle("beside", Boolean(data.running?.beside));
  if (data.running && !document.documentElement.dataset.presenting)
    section.scrollIntoView({ block: "nearest" });
  watcher.observe(section);
  document.addEventListener("visibilitychange", open);
  open();
  return camera;
}

// A canvas with this picture on it, at most `side` pixels a side.
function copy(picture, width, height, side) {
  const scale = Math.min(1, side / Math.max(width, height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.round(scale * width), Math.round(scale * height)];
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas;
}

// At once: toBlob waits until the page is idle, which a playing video can put off for a second.
function jpeg(canvas) {
  const text = atob(canvas.toDataURL("image/jpeg", 0.92).split(",")[1]);
  return Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}

// One hold is one recording. Its pictures' names say so: see data/collection/copies.py.
function recordWhileHeld(camera) {
  const button = camera.find(".record");
  let held = null;

  function begin() {
    if (held || button.disabled) return;
    const { to, recording } = camera.data;
    const id = crypto.randomUUID().slice(0, 8);
    const shoot = () => {
      const name = `recording-${id}-${held.files.length + 1}.jpg`;
      const count = held.files.push(new File([jpeg(camera.grab(recording.side))], name));
      button.textContent = `Recording: ${count} of ${recording.most}`;
      button.style.setProperty("--filled", `${(100 * count) / recording.most}%`);
      if (count === recording.most) end();
    };
    held = { to, files: [], timer: setInterval(shoot, 1000 / recording.perSecond) };
    shoot();
  }

  function end() {
    if (!held) return;
    clearInterval(held.timer);
    window.visrecTab.send(held.to, held.files);
    [held, button.textContent, button.style.cssText] = [null, "Hold to record", ""];
  }

  const isPress = (event) => [" ", "Enter"].includes(event.key);
  button.onpointerdown = (event) => event.button || begin(button.setPointerCapture(event.pointerId));
  button.onkeydown = (event) => void (isPress(event) && !event.repeat && begin());
  button.onkeyup = (event) => void (isPress(event) && end());
  button.onpointerup = button.onpointercancel = button.onblur = end;
  button.oncontextmenu = (event) => event.preventDefault();
  return end;
}

// Send a frame, draw its answer, and repeat for as long as `isOn()`.
async function run(camera, isOn) {
  const times = [];
  let drawn; // one answer is drawn while Python works on the next frame
  while (isOn()) {
    const rested = pause(FRAME_MS);
    if (!camera.isInSight) {
      times.length = 0;
      await rested;
      continue;
    }
    try {
      const frame = camera.grab(900);
      const answer = await fetch("visrec/frame", {
        method: "POST",
        headers: { "Visrec-Secret": window.visrecTab.secret() },
        body: jpeg(copy(frame, frame.width, frame.height, camera.data.running.side)),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      if (!isOn()) return;
      if (answer.ok) {
        const [sights] = await Promise.all([answer.json(), drawn]);
        drawn = draw(camera, frame, sights);
        if (times.push(performance.now()) > 10) times.shift();
        camera.find(".note").textContent = `${rate(times)}No frame is kept unless you take a photo.`;
        camera.say("");
      } else {
        if (answer.status === 410) window.visrecTab.beSeen();
        if (answer.status !== 429) camera.say((await answer.text()) || "Waiting for the server…");
        await pause(RETRY_MS);
      }
    } catch {
      camera.say("Waiting for the connection…");
      await pause(RETRY_MS);
    }
    await rested;
  }
}

function rate(times) {
  if (times.length < 2) return "";
  const perSecond = (1000 * (times.length - 1)) / (times.at(-1) - times[0]);
  return `${perSecond.toFixed(perSecond < 3 ? 1 : 0)} results a second. `;
}

// Each drawing goes on the very frame that it was made for, so the two always fit.
async function draw(camera, frame, sights) {
  const drawings = sights.map(({ drawing }) =>
    Object.assign(document.createElement("div"), { className: "drawing", innerHTML: drawing }),
  );
  const pictures = drawings.flatMap((drawing) => [...drawing.querySelectorAll("img")]);
  await Promise.allSettled(pictures.map((picture) => picture.decode())); // or they would flicker
  const panes = camera.find(".panes");
  sights.forEach((sight, place) => {
    const figure =
      panes.querySelectorAll("figure")[place] ??
      panes.appendChild(camera.find("template").content.firstElementChild.cloneNode(true));
    for (const part of ["rung", "algorithm", "verdict"])
      figure.querySelector(`.${part}`).textContent = sight[part];
    const { colors, beside } = camera.data.running;
    figure.style.setProperty("--rung", colors[sight.rung] ?? colors.Refined);
    figure.querySelector(".drawing").replaceWith(drawings[place]);
    if (beside) return;
    const canvas = figure.querySelector("canvas");
    [canvas.width, canvas.height] = [frame.width, frame.height];
    canvas.getContext("2d").drawImage(frame, 0, 0);
  });
}
