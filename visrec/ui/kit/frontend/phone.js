// On a phone the page is one column, so a control and its result can be far apart. This keeps the
// main slider on screen with the result, goes back to the result after a choice, and shuts the menu.

const phone = matchMedia("(max-width: 640px)");
const find = (selector) => document.querySelector(selector);
const SETTLE_MS = 500;

export default function () {
  window.visrecPhone ??= start();
}

function start() {
  let isChoosing = false; // a menu's options lie outside the controls

  addEventListener(
    "click",
    ({ target }) => {
      if (target.closest("[data-testid=stSidebarNavLink]"))
        setTimeout(() => find("[data-testid=stSidebarCollapseButton] button")?.click());
      if (target.closest("[role=option]")) return isChoosing && afterChoice();
      isChoosing = !!target.closest(".st-key-controls");
      if (target.closest(".st-key-controls :is([role=radio], .stCheckbox)")) afterChoice();
    },
    true,
  );
  addEventListener(
    "change",
    ({ target }) => {
      if (target.matches(".st-key-controls [type=file]")) showResult();
    },
    true,
  );

  addEventListener("scroll", dock, { capture: true, passive: true });
  return setInterval(dock, SETTLE_MS);
}

// A choice that brings more controls with it is not finished yet.
function afterChoice() {
  const count = () =>
    document.querySelectorAll(".st-key-controls :is(.uploader, .stSelectbox)").length;
  const before = count();
  setTimeout(() => count() <= before && showResult(), SETTLE_MS);
}

function showResult() {
  const lab = find(".st-key-lab");
  if (phone.matches && lab?.getBoundingClientRect().top < 0)
    lab.scrollIntoView({ behavior: "smooth" });
}

// The result's first slider stays at the foot of the screen until its own place is reached.
function dock() {
  if (!phone.matches || find("html[data-presenting]")) return;
  const dials = [...document.querySelectorAll(".st-key-result [data-dial]")];
  const sliders = dials.map(
    ({ dataset }) => `.st-key-controls .st-key-${dataset.dial}:has(.stSlider)`,
  );
  const main = find([".st-key-result .stElementContainer:has(.stSlider)", ...sliders].join());
  const { top, height } = main?.getBoundingClientRect() ?? {};
  const wanted = height && top + height > innerHeight ? main : null;
  if (wanted === find("[data-docked]")) return;
  find("[data-docked]")?.removeAttribute("data-docked");
  wanted?.style.setProperty("--height", `${height}px`);
  wanted?.setAttribute("data-docked", "");
}
