// Draws a sheet (components/charts/presets.py) as one SVG for paper. The page and the command line
// both run this file and export_fitting.js, so they use nothing but Plotly.
window.hopskip ??= {};

(() => {
  const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";
  // A hair over 6, so that rounding never takes a label under.
  const SMALLEST_POINTS = 6.01;
  const POINTS_PER_MM = 72 / 25.4;
  const NOTE = { "font-size": 12, "font-weight": 400, fill: "#566270" };
  const LEADING = 1.3;
  const MOST_CELLS = 20_000;
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const round = (number) => Math.round(number * 100) / 100;
  const slantOf = (matrix) => (Math.atan2(matrix.b, matrix.a) * 180) / Math.PI;

  hopskip.exportFont = FONT;

  hopskip.textWidth = (text, size, weight = 400) => {
    ruler.font = `${weight} ${size}px ${FONT}`;
    return ruler.measureText(text).width;
  };

  /** An SVG element. Text goes in as text, so users' words cannot become markup. */
  const svg = (hopskip.svg = (tag, attributes = {}, ...children) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    for (const child of children.flat()) element.append(child);
    return element;
  });

  const pieces = (text, granularity) =>
    [...new Intl.Segmenter(undefined, { granularity }).segment(text)].map((each) => each.segment);

  /** Words that keep their trailing spaces, as lines of at most this width. */
  hopskip.wrapped = (words, size, weight, width) => {
    const lines = [];
    for (const word of words) {
      const longer = lines.length && (lines.at(-1) + word).trimEnd();
      if (longer && hopskip.textWidth(longer, size, weight) <= width)
        lines[lines.length - 1] += word;
      else lines.push(word);
    }
    return lines.filter((line) => line.trim());
  };

  /** A line of a paragraph that begins in Arabic or Hebrew runs from the right, as it was typed. */
  function isolated(line, paragraph) {
    const fromRight = /^\P{L}*[\p{Script=Arabic}\p{Script=Hebrew}]/u.test(paragraph);
    return fromRight ? `\u2067${line.trim()}\u2069` : line;
  }

  /** Lines of text from `top` down, and where they end. */
  function paragraphs(texts, type, { left, top, width }) {
    const [size, weight] = [type["font-size"], type["font-weight"]];
    // Lines break at spaces, and within whatever is longer than a line, as Chinese may be.
    const broken = (word) =>
      hopskip.textWidth(word.trimEnd(), size, weight) <= width ? [word] : pieces(word, "grapheme");
    const lines = texts
      .flatMap((text) =>
        hopskip
          .wrapped(text.split(/(?<=\s)/).flatMap(broken), size, weight, width)
          .map((line) => isolated(line, text)),
      )
      .map((line, at) =>
        svg("text", { x: left, y: top + size * (1 + LEADING * at), ...type }, line),
      );
    return { lines, bottom: top + lines.length * size * LEADING };
  }

  function heading({ title, notes, preset }, column) {
    const bold = {
      "font-size": preset.fills_height ? 24 : 16,
      "font-weight": 700,
      fill: "#1d262f",
    };
    const head = paragraphs([title], bold, column);
    const gap = title && notes.length ? 4 : 0;
    const rest = paragraphs(notes, NOTE, { ...column, top: head.bottom + gap });
    const lines = [...head.lines, ...rest.lines];
    return { lines, bottom: rest.bottom + (lines.length ? 8 : 0) };
  }

  /** Plotly paints a heatmap as an image. This finds its cells again, as rectangles. */
  async function asCells(image) {
    const source = new Image();
    source.src = image.href.baseVal;
    await source.decode();
    const { width, height } = source;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(source, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
    const cells = [];
    let above = new Map();
    for (let y = 0; y < height && cells.length <= MOST_CELLS; y++) {
      const [row, here] = [pixels.subarray(y * width, (y + 1) * width), new Map()];
      for (let x = 0, end = 1; x < width; x = end++) {
        while (end < width && row[end] === row[x]) end++;
        if (!(row[x] >>> 24)) continue;
        const key = `${x} ${end} ${row[x]}`;
        if (!above.has(key)) cells.push({ x, y, width: end - x, height: 0, colour: row[x] });
        here.set(key, above.get(key) ?? cells.at(-1));
        here.get(key).height++;
      }
      above = here;
    }
    if (cells.length > MOST_CELLS) return;
    const [x, y, across, down] = ["x", "y", "width", "height"].map((at) => image[at].baseVal.value);
    const rectangles = cells.map(({ colour, ...box }) => {
      const [red, green, blue, alpha] = new Uint8Array(Uint32Array.of(colour).buffer);
      const fill = { fill: `rgb(${red},${green},${blue})`, "fill-opacity": round(alpha / 255) };
      return svg("rect", { ...box, ...fill });
    });
    const transform = `translate(${x} ${y}) scale(${across / width} ${down / height})`;
    image.replaceWith(svg("g", { transform }, rectangles));
  }

  /** One run of a text, placed on the page by itself. workspace/pictures.py reads these. */
  function placed(run, text) {
    const style = getComputedStyle(run);
    const extents = Array.from({ length: run.getNumberOfChars() }, (_, at) => {
      return run.getExtentOfChar(at);
    });
    const left = Math.min(...extents.map(({ x }) => x));
    const width = Math.max(...extents.map(({ x, width }) => x + width)) - left;
    const matrix = text.getCTM();
    const scale = Math.hypot(matrix.a, matrix.b);
    const x = left + width * { start: 0, middle: 0.5, end: 1 }[style.textAnchor];
    const at = new DOMPoint(x, run.getStartPositionOfChar(0).y).matrixTransform(matrix);
    const [red, green, blue, alpha = 1] = style.fill.match(/[\d.]+/g).map(Number);
    const hex = [red, green, blue].map((part) => part.toString(16).padStart(2, "0")).join("");
    const attributes = {
      transform: `translate(${round(at.x)} ${round(at.y)}) rotate(${round(slantOf(matrix))})`,
      "text-anchor": style.textAnchor,
      "font-size": round(parseFloat(style.fontSize) * scale),
      "font-weight": style.fontWeight,
      "font-style": style.fontStyle,
      fill: `#${hex}`,
      "fill-opacity": round(alpha * style.fillOpacity),
      "data-width": round(width * scale),
    };
    return svg("text", attributes, run.textContent);
  }

  /** Takes all text out of the shapes, where a clip could cut it, as plain lines to lie on top. */
  function liftedText(stage) {
    const runs = hopskip.textsIn(stage).flatMap((text) => {
      const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
      const nodes = [];
      while (walker.nextNode()) nodes.push(walker.currentNode);
      return nodes.flatMap((node) => {
        const [, before, words, after] = node.data.match(/^([\s\u200b]*)(.*?)([\s\u200b]*)$/s);
        if (!words) return [];
        const run = svg("tspan", {}, words);
        node.replaceWith(before, run, after);
        return [[run, text]];
      });
    });
    const lines = runs.filter(([run]) => run.getNumberOfChars()).map((each) => placed(...each));
    stage.querySelectorAll("text").forEach((text) => text.remove());
    return lines;
  }

  /** Gives the SVG, its size in millimetres, its type in points, and what is left out. */
  hopskip.drawSheet = async (sheet) => {
    const { pixels, width_mm: widthMm, most_height_mm: mostMm, fills_height: fills } = sheet.preset;
    const stage = svg("svg", { width: pixels, height: 1, "font-family": FONT });
    const holder = document.body.appendChild(document.createElement("div"));
    // In a shadow tree, and with nothing inherited, the page's theme cannot reach it.
    holder.style.cssText = "all: initial; position: fixed; top: 0; left: -9000px";
    holder.attachShadow({ mode: "open" }).append(stage);
    try {
      const [margin, mm] = [fills ? 24 : 8, widthMm / pixels];
      const column = { left: margin, top: margin, width: pixels - 2 * margin };
      const head = heading(sheet, column);
      // The note on what is left out takes up to three lines, or a slide's bottom margin.
      const foot = fills ? 8 : 3 * NOTE["font-size"] * LEADING + 4;
      const room = {
        width: column.width,
        height: mostMm / mm - head.bottom - foot - margin,
        slack: 4,
        leastType: SMALLEST_POINTS / (mm * POINTS_PER_MM),
      };
      const { plot, box, reduction, type, omissions } = await hopskip.fitted(stage, sheet, room);
      const scale = 1 / reduction;
      const left = margin + (room.width - box.width * scale) / 2 - box.left * scale;
      const top = head.bottom - box.top * scale;
      plot.setAttribute("transform", `translate(${left} ${top}) scale(${scale})`);
      await Promise.all([...plot.querySelectorAll(".hm image")].map(asCells));
      const warnings = [...sheet.left_out, ...omissions];
      const below = { ...column, top: head.bottom + box.height * scale };
      const footnote = paragraphs(sheet.notes.length ? [warnings.join(" ")] : [], NOTE, below);
      stage.prepend(...head.lines);
      stage.append(...footnote.lines);
      const lines = liftedText(stage);
      const height = round(fills ? mostMm / mm : footnote.bottom + margin);
      const page = svg(
        "svg",
        {
          width: `${widthMm}mm`,
          height: `${round(height * mm)}mm`,
          viewBox: `0 0 ${pixels} ${height}`,
        },
        svg("title", {}, sheet.title),
        svg("rect", { width: pixels, height, fill: "white" }),
        plot,
        svg("g", { id: "text", "font-family": FONT, style: "white-space: pre" }, lines),
      );
      return {
        svg: new XMLSerializer().serializeToString(page),
        width: widthMm,
        height: height * mm,
        points: type * mm * POINTS_PER_MM,
        warnings,
      };
    } finally {
      holder.remove();
    }
  };
})();
