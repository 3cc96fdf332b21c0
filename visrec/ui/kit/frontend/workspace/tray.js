// Lines in the corner of the page, about files on their way.

function newTray() {
  const tray = document.body.appendChild(document.createElement("div"));
  tray.className = "tray";
  return () => {
    const line = tray.appendChild(Object.assign(document.createElement("div"), { role: "status" }));
    const show = (text, tag, properties) =>
      line.replaceChildren(text, Object.assign(document.createElement(tag), properties));
    return {
      progress: (text, share = null) =>
        show(text, "progress", share === null ? {} : { value: share }),
      problem: (text) => show(text, "button", { textContent: "OK", onclick: () => line.remove() }),
      remove: () => line.remove(),
    };
  };
}
