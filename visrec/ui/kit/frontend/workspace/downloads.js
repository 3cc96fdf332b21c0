// Fetch what server/downloads.py offers.

function startDownloads(tab) {
  // A download button is plain HTML too (kit/show.py). The browser saves the file, as from a link.
  async function download(button) {
    const [line, name] = [tab.newLine(), button.lastChild.textContent];
    line.progress(`Preparing: ${name}…`);
    button.disabled = true;
    const request = { method: "POST", headers: { "Visrec-Secret": tab.secret() } };
    const answer = await fetch(`visrec/offer/${button.dataset.offer}`, request).catch(() => null);
    if (answer?.ok) {
      const { ticket, isLong } = await answer.json();
      Object.assign(document.createElement("a"), {
        href: `visrec/download/${ticket}`,
        download: "",
      }).click();
      for (
        let news;
        isLong && (news = await fetch(`visrec/progress/${ticket}`).catch(() => null))?.ok;
      ) {
        line.progress(`Saving: ${name}…`, await news.json());
        await pause(500);
      }
      line.remove();
    } else {
      line.problem(
        `Could not save: ${name}. ${answer ? await answer.text() : "The connection is down."}`,
      );
      tab.redraw();
    }
    button.disabled = false;
  }

  addEventListener("click", ({ target }) => {
    const button = target.closest?.("[data-offer]");
    if (button) download(button);
  });
}
