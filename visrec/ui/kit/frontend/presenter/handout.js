// Save the lecture as one HTML file that needs no network and runs no script.
// It is a copy of what each screen shows now, with the settings that it was made with.

const POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";
const LEFT_OUT = `script, .stButton, .button, .player, input, select, textarea, video, .modebar-container, .stCheckbox,
  [data-testid=stElementToolbar], [data-testid=stHeaderActionElements], [data-testid=stIconMaterial],
  [role=img][aria-label$=icon], .stSlider, .stSelectbox, .stButtonGroup, .stNumberInput, .uploader,
  .stTextInput, .stTextArea`;
const HANDOUT_STYLE = `
  html:root { font-size: 15px; height: auto; color-scheme: light; print-color-adjust: exact; --picture-height: 22rem }
  body { height: auto; overflow: auto; max-width: 50rem; margin: auto; padding: 2rem 1rem; background: #fff }
  body > h1 { font: 600 2.6rem var(--heading-font); margin: 0 }
  body > section { margin-block: 1.6rem; break-inside: avoid }
  body > section h2 { font: 600 1.4rem var(--heading-font) }
  section > * { --picture-height: 22rem !important }
  section > [class*=st-key-screen-] > * > .stHorizontalBlock { flex-direction: column; gap: 1.2rem }
  section > [class*=st-key-screen-] > * > .stHorizontalBlock > .stColumn { flex: none; width: 100% }
  .handout-chart { display: block; width: 100%; max-height: 24rem; object-fit: contain }
  .handout-settings { margin: .4rem 0 0; opacity: .8 }
  @page { margin: 14mm }
  @media print { html:root { font-size: 13px } body { max-width: none; padding: 0 }
    section > * { --picture-height: 17rem !important } .handout-chart { max-height: 18rem } }`;

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function saveHandout({ lab, question, colors }, screens, go) {
  const line = window.visrecTab.newLine();
  try {
    const body = make("body");
    body.append(make("h1", { textContent: lab }), make("p", { textContent: question }));
    for (const [at, screen] of screens.entries()) {
      line.progress("Making the handout…", at / screens.length);
      go(at);
      const rewind = playToTheEnd(frameOf(screen));
      await drawn(frameOf(screen));
      const section = body.appendChild(make("section", { className: "stApp" }));
      if (screen.rung === "result") section.append(make("h2", { textContent: "The result" }));
      section.append(await copy(frameOf(screen), colors), settingsLine(frameOf(screen)));
      rewind();
    }
    const { fontFamily, color } = getComputedStyle(document.querySelector(".stApp"));
    const css = `${await pageStyles()} body { font-family: ${fontFamily}; color: ${color} } ${HANDOUT_STYLE}`;
    const shadowRoots = [...body.querySelectorAll("*")]
      .map((each) => each.shadowRoot)
      .filter(Boolean);
    const page = `<!doctype html><html lang="en"><meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="${POLICY}">
      <meta name="viewport" content="width=device-width">
      ${make("title", { textContent: `${lab}: a visrec handout` }).outerHTML}
      <style>${css.replaceAll("</", "<\\/")}</style><body>${body.getHTML({ shadowRoots })}</body></html>`;
    const href = URL.createObjectURL(new Blob([onWhite(page, colors)], { type: "text/html" }));
    make("a", { href, download: `${location.pathname.split("/").pop()}-handout.html` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    line.remove();
  } catch (error) {
    line.problem(`Could not make the handout: ${error.message}`);
  }
}

// On paper a ladder shows all its scores, and a film not yet begun its last frame.
// Gives a way to undo that.
function playToTheEnd(frame) {
  const turn = (range, value) => Object.assign(range, { value }).dispatchEvent(new Event("input"));
  const players = [...frame.querySelectorAll(".player input")].map((range) => [range, range.value]);
  for (const [range, value] of players) if (value === "0") turn(range, range.max);
  return () => players.forEach(([range, value]) => turn(range, value));
}

// Charts and viewers draw only once they are in sight.
async function drawn(frame) {
  await wait(350);
  const blank = "div[role=figure]:empty, .js-plotly-plot:not(:has(.main-svg))";
  for (let tries = 0; tries < 100 && frame.querySelector(blank); tries++) await wait(200);
}

// A copy that stands alone: pictures are inlined, and canvases and charts become pictures.
async function copy(node, colors) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.cloneNode();
  if (node.matches(LEFT_OUT)) return "";
  if (node.matches(".js-plotly-plot")) return chartPicture(node, colors);
  const twin = node.matches("canvas") ? canvasPicture(node) : node.cloneNode();
  if (node.matches("img[src]")) twin.src = await dataUrl(node.src);
  twin.removeAttribute("loading");
  for (const child of node.childNodes) twin.append(await copy(child, colors));
  if (node.shadowRoot) {
    const shadow = twin.attachShadow({ mode: "open" });
    for (const child of node.shadowRoot.childNodes) shadow.append(await copy(child, colors));
  }
  return twin;
}

function canvasPicture(canvas) {
  const { position } = getComputedStyle(canvas);
  const picture = make("img", { className: canvas.className, alt: canvas.ariaLabel ?? "" });
  picture.src = canvas.toDataURL(canvas.width < 200 ? "image/png" : "image/webp", 0.92);
  picture.style.cssText = `${canvas.style.cssText}; position: ${position}; display: block; width: 100%`;
  return picture;
}

async function chartPicture(plot, colors) {
  const template = JSON.parse(onWhite(JSON.stringify(plot.layout.template), colors));
  const figure = { data: plot.data, layout: { ...plot.layout, template } };
  const size = { width: plot.clientWidth, height: plot.clientHeight };
  const src = await window.Plotly.toImage(figure, { format: "png", ...size });
  return make("img", { src, alt: plot.ariaLabel, className: "handout-chart" });
}

// The sliders and menus that are beside this screen, in words.
function settingsLine(frame) {
  const controls = [
    ...document.querySelectorAll(".st-key-controls .stElementContainer"),
    ...frame.querySelectorAll(".stElementContainer"),
  ];
  const words = controls.flatMap((control) => {
    const label = control.querySelector("[data-testid=stWidgetLabel]")?.innerText.trim();
    const chosen = control.querySelector(
      "[data-testid=stSliderThumbValue], [role=radio][aria-checked=true]",
    );
    const box = control.querySelector("[type=checkbox]");
    const value =
      chosen?.innerText ??
      (box ? (box.checked ? "on" : "off") : control.querySelector("input, textarea")?.value);
    const isSetting = control.offsetHeight && !control.matches("[class*=st-key-code-of]");
    return isSetting && label && value ? [`${label}: ${value}`] : [];
  });
  return make("p", { className: "handout-settings", textContent: words.join(" · ") });
}

// The page's own rules, with the fonts that it has used. Icons are left out, and so is their font.
async function pageStyles() {
  const face = (family, style) => `${family.replaceAll('"', "")} ${style || "normal"}`;
  const used = [...document.fonts].filter(
    ({ status, family }) => status === "loaded" && !/Symbols/.test(family),
  );
  const faces = used.map(({ family, style }) => face(family, style));
  let css = "";
  for (const sheet of document.styleSheets) {
    for (const rule of sheet.cssRules) {
      if (!(rule instanceof CSSFontFaceRule)) {
        if (!rule.cssText.includes("presenting")) css += rule.cssText;
      } else if (faces.includes(face(rule.style.fontFamily, rule.style.fontStyle))) {
        const [, address] = rule.style.src.match(/url\("(.*?)"\)/);
        const file = await dataUrl(new URL(address, sheet.href ?? location).href);
        css += rule.cssText.replace(rule.style.src, () => `url("${file}")`);
      }
    }
  }
  return css;
}

// Paper is white, so the dark theme's colors give way to the light theme's.
function onWhite(text, colors) {
  const channels = (code) =>
    code
      .match(/\w\w/g)
      .map((pair) => parseInt(pair, 16))
      .join(", ");
  for (const [dark, light] of colors)
    text = text.replaceAll(dark, light).replaceAll(`(${channels(dark)}`, `(${channels(light)}`);
  return text;
}

async function dataUrl(address) {
  if (address.startsWith("data:")) return address;
  const [reader, file] = [new FileReader(), await (await fetch(address)).blob()];
  await new Promise((resolve) => Object.assign(reader, { onload: resolve }).readAsDataURL(file));
  return reader.result;
}
