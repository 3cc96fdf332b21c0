// Bring a part of the page into view, and keep it there while the pictures above it arrive.

export default function ({ data }) {
  const show = () => document.querySelector(data.to)?.scrollIntoView({ block: "center" });
  for (const ms of [0, 400, 1000]) setTimeout(show, ms);
}
