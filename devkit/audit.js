// What would trouble the back row about a presenter screen: small text, or anything cut off.

({ selector, least }) => {
  const problems = new Set();
  const frame = document.querySelector(selector);
  const parts = [frame, ...document.querySelectorAll(".st-key-controls, .presenter-bar")];
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest(".katex-mathml, .modebar-container") &&
    element.getBoundingClientRect().width > 1;
  const quote = (element) => `“${element.textContent.trim().slice(0, 40)}”`;

  function* elements(root) {
    for (const element of root.querySelectorAll("*")) {
      yield element;
      if (element.shadowRoot) yield* elements(element.shadowRoot);
    }
  }

  function checkSize(size, what) {
    if (size && size < least) problems.add(`${size.toFixed(1)} px text: ${what}`);
  }

  function checkText(element) {
    const hasText = [...element.childNodes].some(
      (n) => n.nodeValue?.replaceAll("\u200b", "").trim() && n.nodeType === 3,
    );
    if (!hasText || getComputedStyle(element).fontFamily.includes("Symbols")) return;
    const matrix = element.getScreenCTM?.();
    const scale = matrix ? Math.hypot(matrix.c, matrix.d) : 1;
    checkSize(scale * parseFloat(getComputedStyle(element).fontSize), quote(element));
  }

  // Text inside an SVG picture is measured on a copy of the same size.
  function checkDrawing(image) {
    const source = decodeURIComponent(image.src.slice(image.src.indexOf(",") + 1));
    if (!source.includes("<text")) return;
    const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    document.body.append(svg);
    Object.assign(svg.style, {
      position: "fixed",
      width: `${image.width}px`,
      height: `${image.height}px`,
    });
    svg.querySelectorAll("text").forEach(checkText);
    svg.remove();
  }

  for (const element of parts.flatMap((part) => [part, ...elements(part)]).filter(isShown)) {
    checkText(element);
    if (element.matches("img[src^='data:image/svg+xml,']")) checkDrawing(element);
    const axis = element._fullLayout?.scene?.xaxis;
    if (axis?.showticklabels) checkSize(axis.tickfont.size ** 2 / 12, "a 3D chart's ticks");
    const { overflowX, overflowY } = getComputedStyle(element);
    const [wide, tall] = [
      element.scrollWidth - element.clientWidth,
      element.scrollHeight - element.clientHeight,
    ];
    if (/auto|scroll/.test(overflowX) && wide > 2)
      problems.add(`${wide} px too wide: ${quote(element)}`);
    if (/auto|scroll/.test(overflowY) && tall > 2)
      problems.add(`${tall} px too tall: ${quote(element)}`);
  }

  if (!isShown(frame)) problems.add("the screen is blank");
  const [words, title] = ["[class*=st-key-told-]", "h3"].map((name) =>
    frame.querySelector(name)?.getBoundingClientRect(),
  );
  const floor = parts
    .slice(1)
    .filter(isShown)
    .map((part) => part.getBoundingClientRect().top);
  const excess = Math.round(words?.bottom - Math.min(...floor));
  if (excess > 0) problems.add(`the words, formula and controls are ${excess} px too tall`);
  if (title?.bottom > words?.top) problems.add("the title takes two lines");
  if (document.scrollingElement.scrollHeight > innerHeight) problems.add("the page scrolls");
  return [...problems];
};
