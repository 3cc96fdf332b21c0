// A live camera. Each shot is sent like an upload; nothing else leaves the browser.

const cameras = new WeakMap();

export default function ({ parentElement: root, data }) {
  if (!cameras.has(root)) cameras.set(root, start(root));
  const camera = cameras.get(root);
  camera.data = data;
  return () => camera.stop(cameras.delete(root));
}

function start(root) {
  const [video, shutter, flip, message] = ["video", ".shutter", ".flip", "p"].map((name) =>
    root.querySelector(name),
  );
  const camera = { stop };
  let [facingMode, turn] = ["user", 0];

  function stop() {
    turn++;
    video.srcObject?.getTracks().forEach((track) => track.stop());
  }

  async function open() {
    stop();
    const mine = turn;
    try {
      const stream = await navigator.mediaDevices.getUserMedia({
        video: { facingMode, height: 720 },
      });
      if (mine !== turn) return stream.getTracks().forEach((track) => track.stop());
      video.srcObject = stream;
      const devices = await navigator.mediaDevices.enumerateDevices();
      flip.hidden = devices.filter((device) => device.kind === "videoinput").length < 2;
    } catch {
      message.hidden = false;
    }
  }

  video.onplaying = () => (shutter.disabled = false);
  flip.onclick = () => open((facingMode = facingMode === "user" ? "environment" : "user"));
  shutter.onclick = () => {
    const { to, field } = camera.data;
    const typed = field ? [document.querySelector(`.st-key-${field} input`)?.value ?? ""] : [];
    const canvas = Object.assign(document.createElement("canvas"), {
      width: video.videoWidth,
      height: video.videoHeight,
    });
    canvas.getContext("2d").drawImage(video, 0, 0);
    const name = `camera-${(sessionStorage.shots = +(sessionStorage.shots ?? 0) + 1)}.jpg`;
    canvas.toBlob(
      (shot) => window.visrecTab.send(to, [new File([shot], name)], { typed }),
      "image/jpeg",
      0.92,
    );
  };
  open();
  return camera;
}
