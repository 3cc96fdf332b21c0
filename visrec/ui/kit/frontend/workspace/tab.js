// The tab's side of a visitor's workspace: it keeps the secret, says that it is still open, and
// has the page drawn again when something arrives. kit/visitor.py is the other side.
// The files of this folder are joined into one module.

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
  const tab = { bells: {}, newLine: newTray(), secret: () => mine.secret, hear, announce, beSeen };
  tab.redraw = () => tab.bells.page(mine);
  let mine = JSON.parse(sessionStorage.getItem("visrec")) ?? { secret: "", hasWork: false };
  let [server, sent, isLost, timer] = [null, 0, false, 0];

  // Python says which workspace it is showing. The tab takes that one unless it has its own.
  function hear(data) {
    server = data;
    const isAnswered = !mine.secret || data.answered === mine.secret;
    if (data.secret !== mine.secret && isAnswered)
      [mine.secret, sent, isLost] = [data.secret, 0, false];
    if (data.secret === mine.secret) keep(data.hasWork || data.received < sent);
    if (!timer || !isBehind()) ring();
  }

  function keep(hasWork) {
    sessionStorage.setItem("visrec", JSON.stringify((mine = { ...mine, hasWork })));
    if (hasWork) document.cookie = "visrec-work=1; path=/; SameSite=Strict";
  }

  // Have the page run again, until it has seen all that this tab has to say.
  const isBehind = () =>
    isLost || server.isWaiting || server.secret !== mine.secret || server.received < sent;
  function ring(place = "page") {
    timer = clearTimeout(timer);
    if (!isBehind()) return;
    (tab.bells[place] ?? tab.bells.page)(mine);
    timer = setTimeout(ring, RETRY_MS);
  }

  async function beSeen() {
    const headers = { "Visrec-Secret": mine.secret };
    const answer = await fetch("visrec/seen", { method: "POST", headers }).catch(() => null);
    if (answer?.status === 410 && headers["Visrec-Secret"] === mine.secret)
      ring(void (isLost = true));
  }

  // A parcel has arrived, and the server has `count` of them.
  function announce(count) {
    keep(true);
    sent = Math.max(sent, count);
    ring("dialog");
  }

  tab.send = startUploads(tab);
  startDownloads(tab);
  onpageshow = ononline = document.onvisibilitychange = beSeen;
  setInterval(beSeen, SEEN_MS);

  // Streamlit adds to the history whenever Python writes the address. Back should leave the page.
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) =>
    new URL(url, location).pathname === location.pathname
      ? history.replaceState(state, title, url)
      : push(state, title, url);
  return tab;
}
