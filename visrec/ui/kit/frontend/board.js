// The class's wall and leaderboard: buttons that come in, glide to their places and go.
// Python sends each one's HTML, with every name escaped.

const GLIDE = { duration: 600, easing: "cubic-bezier(0.2, 0.8, 0.2, 1)" };
const [SMALLEST_TILE, LARGEST_TILE] = [6.5, 26]; // rem
const WIDEST = 1.3; // a tile's width over its height; phones take upright pictures

export default function ({ data, parentElement, setTriggerValue }) {
  const board = parentElement.querySelector(".board");
  board.classList.add(data.kind);
  const known = new Map([...board.children].map((card) => [card.name, card]));
  const before = new Map([...board.children].map((card) => [card, placeOf(card)]));

  const cards = data.cards.map(([name, html]) => {
    const card = known.get(name) ?? Object.assign(document.createElement("button"), { name });
    if (card.html !== html) card.innerHTML = card.html = html;
    if (data.chosen) card.setAttribute("aria-pressed", name === data.chosen);
    card.onclick = () => setTriggerValue("picked", name);
    return card;
  });
  for (const card of known.values()) if (!cards.includes(card)) card.remove();
  cards.forEach((card, k) => card === board.children[k] || board.insertBefore(card, board.children[k]));

  const fit = () => data.kind === "wall" && fillScreen(board);
  fit();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches)
    for (const card of cards) glide(card, before.get(card));
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(board);
  return () => observer.disconnect();
}

const placeOf = (card) => ({ x: card.offsetLeft, y: card.offsetTop, width: card.offsetWidth });

function glide(card, from) {
  const to = placeOf(card);
  const start = from
    ? { transform: `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})` }
    : { opacity: 0 };
  card.animate([start, { transform: "none", opacity: 1 }], GLIDE);
}

// The largest tiles with which all fit on the screen. A phone scrolls instead.
function fillScreen(board) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [width, count] = [board.clientWidth, board.children.length];
  const height = innerHeight - Math.max(board.getBoundingClientRect().top, 8 * rem) - rem;
  const shape = (columns) => width / columns / (height / Math.ceil(count / columns));
  const most = innerWidth <= 640 ? 2 + (count > 12) : Math.floor(width / rem / SMALLEST_TILE);
  let columns = Math.ceil(width / rem / LARGEST_TILE);
  while (columns < most && shape(columns) > WIDEST) columns++;
  board.style.setProperty("--columns", columns);
  const ratio = innerWidth <= 640 ? 1 : Math.min(Math.max(shape(columns), 1), WIDEST);
  board.style.setProperty("--ratio", ratio);
}
