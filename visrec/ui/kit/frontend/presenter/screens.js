// Show one of the page's steps at a time. kit/presenter.py is the other side.
// The files of this folder are joined into one module.

const PICTURE_HEIGHTS = { most: 31, least: 5 }; // rem
const html = document.documentElement;
const frameOf = (screen) => document.querySelector(screen.selector);
let lecture = null;

export default function ({ parentElement: root, data, setTriggerValue }) {
  (lecture ??= start(root)).update(data, () => setTriggerValue("leave", true));
  return () => {
    lecture?.stop();
    lecture = null;
  };
}

function start(root) {
  const part = (name) => root.querySelector(name);
  const rules = document.head.appendChild(document.createElement("style"));
  const listening = new AbortController();
  let [data, leave, screens, isSaving] = [null, null, [], false];
  let wanted = new URLSearchParams(location.search).get("step") ?? "1"; // a number, or "result"

  const place = () =>
    wanted === "result"
      ? screens.length - 1
      : Math.max(0, Math.min((parseInt(wanted) || 1) - 1, screens.length - 1));

  function go(to) {
    if (!screens.length) return;
    wanted = to >= screens.length - 1 ? "result" : `${Math.max(0, to) + 1}`;
    history.replaceState(history.state, "", withStep(location.href));
    openSettings(false);
    draw();
  }

  function draw() {
    if (!screens.length) return;
    const screen = screens[place()];
    rules.textContent = rulesFor(screen);
    html.dataset.presenting = screen.rung;
    const step = (place() + 1) % screens.length; // for Follow me; 0 is the result
    if (data.isLeading) fetch(`visrec/step/${step}`, { method: "POST" }).catch(() => null);
    part(".position").value = `${place() + 1} / ${screens.length}`;
    part("[data-act=back]").disabled = place() === 0;
    part("[data-act=next]").disabled = place() === screens.length - 1;
    [...part(".dots").children].forEach((dot, at) => (dot.ariaCurrent = at === place() && "step"));
    fit(screen);
  }

  function openSettings(isOpen) {
    html.classList.toggle("all-settings", isOpen);
    part("[data-act=settings]").ariaExpanded = isOpen;
  }

  const acts = {
    next: () => go(place() + 1),
    back: () => go(place() - 1),
    first: () => go(0),
    last: () => go(Infinity),
    settings: () => openSettings(!html.matches(".all-settings")),
    escape: () => (html.matches(".all-settings") ? openSettings(false) : leave()),
    leave: () => leave(),
    fill: () => (document.fullscreenElement ? document.exitFullscreen() : html.requestFullscreen()),
    async handout() {
      const before = place();
      isSaving = true;
      await saveHandout(data, screens, go).finally(() => (isSaving = false));
      go(before);
    },
  };
  const act = (name) => isSaving || acts[name]();
  listenToKeys(act, listening.signal);
  part(".presenter-bar").onclick = ({ target }) => {
    const { act: name, go: to } = target.closest("button")?.dataset ?? {};
    if (name) act(name);
    if (to && !isSaving) go(Number(to));
  };

  // Python writes the address too, and does not know where the lecture has got to.
  function withStep(address) {
    const url = new URL(address, location);
    if (url.searchParams.has("present")) url.searchParams.set("step", wanted);
    return url;
  }
  const push = history.pushState;
  history.pushState = (state, title, url) => push.call(history, state, title, withStep(url));

  // Results arrive at any time. A running camera is part of the last screen, so it leads there.
  let hadCamera = false;
  const refit = setInterval(() => {
    screens.forEach(fit);
    const hasCamera = !!document.querySelector(".st-key-running-camera");
    if (hasCamera && !hadCamera) act("last");
    hadCamera = hasCamera;
  }, 200);
  html.dataset.presenting = "waiting";

  return {
    update(news, onLeave) {
      const isSame = JSON.stringify(news) === JSON.stringify(data);
      [data, leave] = [news, onLeave];
      if (isSame && part(".lab").textContent) return;
      part(".lab").textContent = data.lab;
      part(".presenter-question").textContent = data.question;
      if (!data.isReady) return;
      screens = [
        ...data.screens.map((each, at) => ({
          ...each,
          selector: `.st-key-screen-${at + 1}-${each.rung}`,
        })),
        { ...data.result, selector: ".st-key-result" },
      ];
      part(".dots").replaceChildren(...screens.map(dot));
      draw();
    },
    stop() {
      listening.abort();
      clearInterval(refit);
      history.pushState = push;
      rules.remove();
      html.classList.remove("all-settings");
      delete html.dataset.presenting;
      if (document.fullscreenElement) document.exitFullscreen();
      for (const screen of screens) frameOf(screen)?.style.removeProperty("--picture-height");
    },
  };
}

function dot({ rung }, at) {
  const button = document.createElement("button");
  Object.assign(button, { ariaLabel: `Go to screen ${at + 1}`, tabIndex: -1 });
  Object.assign(button.dataset, { go: at, rung });
  return button;
}

// React owns the page's elements, so a style sheet says which of them are on screen.
function rulesFor({ selector, controls }) {
  const keys = controls.includes("photo") ? [...controls, "sources"] : controls;
  const named = [".none", ...keys.map((key) => `.st-key-${key.replace(/[^\w-]/g, "-")}`)].join();
  const panel = "html[data-presenting]:not(.all-settings) .st-key-controls";
  return `
    html[data-presenting] ${selector} { visibility: visible !important; translate: none !important }
    html[data-presenting] :is([class*=st-key-screen-], .st-key-result):not(${selector}) * { visibility: hidden }
    ${panel} :is(.stElementContainer, [data-testid=stLayoutWrapper]):not(${named}, :has(${named}), :is(${named}) *),
    ${panel}:not(:has(${named})) { display: none }`;
}

// Make pictures, charts and tables as large as leaves the whole result on screen.
const fitted = new WeakMap();
function fit(screen) {
  const frame = frameOf(screen);
  if (!frame) return;
  const box = frame.querySelector("[class*=st-key-shown-]") ?? frame;
  const sizes = () =>
    [box.clientHeight, ...[...box.children].map((each) => each.offsetHeight)].join();
  if (fitted.get(frame) === sizes()) return;
  const fits = (rem) => {
    frame.style.setProperty("--picture-height", `${rem}rem`);
    return box.scrollHeight <= box.clientHeight + 1;
  };
  let { most, least } = PICTURE_HEIGHTS;
  const isWhole = (table) => table.scrollWidth <= table.clientWidth;
  frame.style.setProperty("--table-size", "1.25rem");
  if (!fits(most) || ![...box.querySelectorAll(".numbers")].every(isWhole))
    frame.style.removeProperty("--table-size");
  if (!fits(most)) {
    while (most - least > 0.5) {
      const middle = (most + least) / 2;
      fits(middle) ? (least = middle) : (most = middle);
    }
    fits(least);
  }
  fitted.set(frame, sizes());
}
