// Polled until true. A page looks finished from a click until the server's first word, however
// late that comes, so its line is watched too. Calm is counted in polls, because a browser that
// stalls for a second has not been calm for a second.
() => {
  if (!window.line) {
    const line = (window.line = { asked: 0, calm: 0 });
    const send = WebSocket.prototype.send;
    const heard = () => Object.assign(line, { asked: 0, calm: 0 });
    WebSocket.prototype.send = function (message) {
      line.asked = performance.now();
      this.addEventListener("message", heard, { once: true });
      return send.call(this, message);
    };
  }
  const has = (selector) => document.querySelector(selector);
  const busy =
    (line.asked && performance.now() - line.asked < 10_000) ||
    !has("[data-test-script-state=notRunning] :is(h1, .stSlider)") ||
    has("[data-testid=stSkeleton], .tray progress, .st-key-unfinished") ||
    [...document.images].some((image) => !image.complete && image.loading !== "lazy");
  line.calm = busy ? 0 : line.calm + 1;
  if (line.calm < 16) return false;
  line.calm = 0;
  return true;
};
