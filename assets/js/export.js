// The export dialog and the downloads of a card. The server says what to draw
// (server/routes.py), export_drawing.js draws it, and the server makes PDF and PNG of that.
(() => {
  const TYPING_PAUSE_MS = 250;
  const REMEMBERED = "hopskip-export";
  // The titles that the user has typed, by the title that each replaces.
  const titles = new Map();

  const DIALOG = `
    <div class="export-preview" aria-busy="true"><img alt="The figure as it will be saved"></div>
    <form>
      <div class="card-head">
        <h2 id="export-heading">Export</h2>
        <button type="button" class="export-close" aria-label="Close">×</button>
      </div>
      <label>Title <textarea name="title" rows="3" maxlength="300" dir="auto"></textarea></label>
      <fieldset>
        <legend>Size</legend>
        <label><input type="radio" name="preset" value="column"> Journal column</label>
        <label><input type="radio" name="preset" value="page"> Full page</label>
        <label><input type="radio" name="preset" value="slide"> Slide</label>
      </fieldset>
      <label><input type="checkbox" name="caption"> Caption and source</label>
      <p class="caption" role="status"></p>
      <fieldset class="export-kinds">
        <legend>Figure</legend>
        <button type="button" class="button primary" data-save="pdf">PDF</button>
        <button type="button" class="button primary" data-save="svg">SVG</button>
        <button type="button" class="button primary" data-save="png">PNG</button>
      </fieldset>
      <fieldset class="export-kinds">
        <legend>Data</legend>
        <button type="button" class="button" data-save="csv">CSV</button>
        <button type="button" class="button" data-save="xlsx">XLSX</button>
      </fieldset>
      <fieldset class="export-kinds">
        <legend>Figure, data, methods and command</legend>
        <button type="button" class="button" data-save="zip">Bundle</button>
      </fieldset>
    </form>`;

  async function answerTo(address, posted) {
    const headers = { "Content-Type": "application/json" };
    const request = posted && { method: "POST", headers, body: JSON.stringify(posted) };
    const response = await fetch(address, request);
    if (response.ok) return response;
    const isSentence = response.headers.get("Content-Type")?.startsWith("text/plain");
    throw new Error(isSentence ? await response.text() : "The terminal has the details.");
  }

  /** Dash loads Plotly with the first chart, and a page may have only a network. */
  const plotlyLoaded = () =>
    window.Plotly ??
    new Promise((onload, fail) => {
      const onerror = () => fail(new Error("Hopskip is not running."));
      const script = { src: window._dashPlotlyJSURL, onload, onerror };
      document.head.append(Object.assign(document.createElement("script"), script));
    });

  /** One card's exports, as of the moment at which its button was pressed. */
  class Card {
    constructor(button) {
      const canvas = button.closest(".card")?.querySelector(".network[data-drawn]");
      const framing = canvas && hopskip.networkFraming(canvas);
      const query = new URLSearchParams(location.search);
      if (framing) query.set("framing", framing);
      else if (canvas) query.delete("framing");
      this.query = query;
      this.path = `${location.pathname}/${button.dataset.panel}`;
      this.sheets = new Map();
      this.choices = {
        preset: "page",
        caption: true,
        ...JSON.parse(localStorage[REMEMBERED] ?? 0),
      };
    }

    /** The drawing, and the choices that it was drawn with. */
    async draw() {
      const choices = { ...this.choices };
      const key = JSON.stringify(choices);
      if (!this.sheets.has(key)) {
        const address = `/export${this.path}.json?${this.query}`;
        const [response] = await Promise.all([answerTo(address, choices), plotlyLoaded()]);
        this.sheets.set(key, await response.json());
      }
      const sheet = this.sheets.get(key);
      this.ownTitle = sheet.title;
      const title = titles.get(sheet.title);
      if (this.last?.key !== key || this.last.title !== title)
        this.last = {
          key,
          title,
          drawing: hopskip.drawSheet({ ...sheet, title: title ?? sheet.title }),
        };
      return { ...(await this.last.drawing), choices: { ...choices, title } };
    }

    async file(kind) {
      if (kind === "csv" || kind === "xlsx")
        return (await answerTo(`/download${this.path}.${kind}?${this.query}`)).blob();
      const { svg, choices } = await this.draw();
      if (kind === "svg") return new Blob([svg], { type: "image/svg+xml" });
      const address = `/export${this.path}.${kind}?${this.query}`;
      return (await answerTo(address, { ...choices, svg })).blob();
    }

    async save(kind, button, complain) {
      if (button.ariaBusy) return;
      button.ariaBusy = true;
      try {
        const link = document.createElement("a");
        link.href = URL.createObjectURL(await this.file(kind));
        link.download = `${this.path.slice(1).replace("/", "-")}.${kind}`;
        link.click();
        setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
      } catch (error) {
        complain(`The download failed. ${error.message}`);
      } finally {
        button.ariaBusy = null;
      }
    }
  }

  function described({ width, height, points, warnings }) {
    const size = `${Math.round(width)} × ${Math.round(height)} mm, type of ${points.toFixed(1)} pt.`;
    return [size, ...warnings].join(" ");
  }

  function openDialog(card) {
    const dialog = document.body.appendChild(document.createElement("dialog"));
    dialog.className = "export";
    dialog.setAttribute("aria-labelledby", "export-heading");
    dialog.innerHTML = DIALOG;
    const [image, status] = ["img", "[role=status]"].map((part) => dialog.querySelector(part));
    const { title, preset, caption } = dialog.querySelector("form").elements;
    const say = (sentence) => (status.textContent = sentence);
    let [timer, latest] = [null, 0];

    async function preview() {
      const turn = ++latest;
      try {
        const drawing = await card.draw();
        if (turn !== latest) return;
        if (title.disabled) title.value = drawing.choices.title ?? card.ownTitle;
        title.disabled = false;
        URL.revokeObjectURL(image.src);
        image.src = URL.createObjectURL(new Blob([drawing.svg], { type: "image/svg+xml" }));
        say(described(drawing));
      } catch (error) {
        say(error.message);
      }
      image.parentElement.ariaBusy = false;
    }

    dialog.addEventListener("input", ({ target }) => {
      if (target === title)
        titles.set(card.ownTitle, title.value.replace(/\p{Cc}+/gu, " ").toWellFormed());
      card.choices = { preset: preset.value, caption: caption.checked };
      localStorage[REMEMBERED] = JSON.stringify(card.choices);
      image.parentElement.ariaBusy = true;
      clearTimeout(timer);
      timer = setTimeout(preview, target === title ? TYPING_PAUSE_MS : 0);
    });
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog || target.matches(".export-close")) dialog.close();
      else if (target.dataset.save) card.save(target.dataset.save, target, say);
    });
    // The arrow keys of a presentation must not turn the page behind the dialog.
    dialog.addEventListener("keydown", (event) => event.stopPropagation());
    dialog.addEventListener("close", () => {
      URL.revokeObjectURL(image.src);
      dialog.remove();
    });
    [title.disabled, preset.value, caption.checked] = [
      true,
      card.choices.preset,
      card.choices.caption,
    ];
    say("Drawing…");
    dialog.showModal();
    preview();
  }

  addEventListener("click", ({ target }) => {
    const kind = target.dataset?.export;
    if (kind === "figure") openDialog(new Card(target));
    else if (kind) new Card(target).save(kind, target, hopskip.toast);
  });
})();
