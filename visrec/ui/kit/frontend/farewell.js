// Tell the server when this tab closes, so that it frees the visitor's uploads at once.
// Locking a phone does not fire pagehide, so its work stays.

export default function ({ data }) {
  window.onpagehide = (event) => {
    if (!event.persisted) navigator.sendBeacon("visrec/leave", data);
  };
}
