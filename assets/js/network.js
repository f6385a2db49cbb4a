// Draws the scenes of components/widgets/network_view.py on their Cytoscape canvases.
//
// Accounts go straight to Cytoscape, not through Dash's props, which would copy and compare them on
// every change. Ties are plain strokes on a sheet beneath, since Cytoscape takes far longer to style
// one than to paint it. Of a large network, Cytoscape has only the leading accounts in view, and the
// sheet has the rest (network_mass.js). Labels and the spotlight are SVG on top, so that a click or
// a hover repaints neither.
(() => {
  const PADDING = 20;
  const MOST_TIES_WITH_ARROWS = 400;
  const NEAR_A_TIE_PX = 5;
  const SAVE_AFTER_MS = 500;
  const canvases = new WeakMap();

  /** From a list for each column to an object for each row. */
  hopskip.records = (columns) => {
    const entries = Object.entries(columns);
    return entries[0][1].map((_, at) => {
      const record = {};
      for (const [name, values] of entries) record[name] = values[at];
      return record;
    });
  };

  class Canvas {
    constructor(element, cy) {
      Object.assign(this, {
        element,
        cy,
        sheet: element.appendChild(document.createElement("canvas")),
        overlay: element.appendChild(hopskip.svg("svg", { class: "overlay" })),
        mass: new hopskip.Mass(this),
        // See `Framing` in components/charts/network/picture.py.
        box: null,
        moved: {},
      });
      element.style.isolation = "isolate";
      this.sheet.style = "position: absolute; inset: 0; width: 100%; height: 100%; z-index: -1";
      // dash-cytoscape's own listeners would report every element and movement back to Dash.
      cy.removeListener("add remove dragfree tap mouseover mouseout viewport");
      // For plain dots, its caches of images take longer to fill than they save. It has no setting
      // for them, but draws directly whatever they do not hold.
      const { lyrTxrCache = {}, eleTxrCache = {} } = cy.renderer().data ?? {};
      lyrTxrCache.getLayers = eleTxrCache.getElement = () => null;
      cy.on("viewport drag", () => this.redraw());
      cy.on("viewport", () => this.scene?.painted && this.mass.changed());
      cy.on("scrollzoom pinchzoom dragpan", () => this.zoomed());
      cy.on("dragfree", ({ target }) => this.dropped(target));
      cy.on("mousemove", (event) => this.point(event));
      cy.on("tap", (event) => this.tap(event));
      element.addEventListener("mouseleave", () => this.point({}));
      new ResizeObserver(() => this.resized()).observe(element);
    }

    show(scene) {
      const sameLayout = scene.layout === this.scene?.layout;
      this.scene = scene;
      // In the order of painting: faded first, strongest last, and like with like.
      this.ties = unpacked(scene.ties);
      this.ties.sort((a, b) => b.dim - a.dim || a.kind - b.kind || a.colour - b.colour);
      this.element.dataset.ties = this.ties.length;
      if (!sameLayout) {
        this.cy.elements().remove();
        this.mass.forget();
        this.hovered = this.framed = undefined;
      }
      this.restyle();
      // Painted accounts change together with their painting.
      if (!sameLayout || !scene.painted) this.showNodes(scene.nodes);
      this.followAddress();
      this.element.ariaBusy = null;
      if (scene.painted) this.mass.changed({ atOnce: true });
      this.element.dataset.drawn = scene.layout;
    }

    showNodes(columns) {
      const { cy } = this;
      this.nodes = hopskip.records(columns);
      const wanted = new Set(this.nodes.map(({ row }) => `n${row}`));
      cy.batch(() => {
        cy.remove(cy.nodes().filter((shape) => !wanted.has(shape.id()) && !shape.grabbed()));
        const added = this.nodes.filter(({ row }) => cy.getElementById(`n${row}`).empty());
        cy.add(
          added.map(({ row, x, y, size, colour }) => ({
            data: { id: `n${row}`, row, size, colour },
            position: { x, y },
          })),
        );
        for (const node of this.nodes) {
          node.shape = cy.getElementById(`n${node.row}`);
          node.shape.data({ size: node.size, colour: node.colour });
          node.shape.toggleClass("skipper", node.skipper).toggleClass("dim", node.dim);
        }
      });
      this.redraw();
    }

    /** Each tie is a stroke of its own, so that they darken where many cross. */
    paintSheet({ nodes, size: { width, height }, zoomedIn }) {
      const { look, sheet, scene, cy } = this;
      const beneath = scene.painted ? this.mass.latest?.key : nodes.map(({ x, y }) => [x, y]);
      const view = [cy.zoom(), cy.pan(), width, height];
      const painted = JSON.stringify([this.styled, scene.version, beneath, view]);
      if (painted === this.painted) return;
      this.painted = painted;
      Object.assign(sheet, { width: width * devicePixelRatio, height: height * devicePixelRatio });
      const pen = sheet.getContext("2d");
      pen.scale(devicePixelRatio, devicePixelRatio);
      if (scene.painted) return this.mass.paint(pen);
      let ink;
      for (const { from, to, kind, colour, dim } of this.ties) {
        if (ink !== (ink = `${kind} ${colour} ${dim}`)) {
          pen.strokeStyle = dim ? look.faint : look.tie(kind, scene.palette[colour]);
          pen.globalAlpha = scene.strokes.opacities[kind];
          pen.lineWidth = scene.strokes.widths[kind] * this.thinning * Math.sqrt(zoomedIn);
        }
        pen.beginPath();
        pen.moveTo(nodes[from].x, nodes[from].y);
        pen.lineTo(nodes[to].x, nodes[to].y);
        pen.stroke();
      }
    }

    /** Lines are thinner on a small canvas, where they lie closer together. */
    get thinning() {
      return Math.min(1, this.element.clientWidth / 800);
    }

    restyle() {
      const look = hopskip.networkLook();
      const styled = JSON.stringify([look, this.scene.layout]);
      if (styled === this.styled) return;
      Object.assign(this, { look, styled });
      const rim = (share, most) => (shape) => Math.min(share * shape.data("size"), most);
      const rules = [
        ["node", { width: "data(size)", height: "data(size)", "background-color": "data(colour)" }],
        ["node", { "border-width": rim(0.09, 1), "border-color": look.paper, "overlay-opacity": 0 }],
        [
          ".skipper",
          { shape: "diamond", "border-width": rim(0.1, 2), "border-color": look.ink, "z-index": 2 },
        ],
        ["node.dim", { "background-color": look.faint, "border-color": look.paper, "z-index": 0 }],
        ["core", { "active-bg-opacity": 0 }],
      ];
      this.cy.style(rules.map(([selector, style]) => ({ selector, style })));
    }

    /** The viewport that shows a box, or else the whole network. */
    fitting(box) {
      const [left, top, right, bottom] = box ?? this.scene.bounds;
      const { clientWidth: width, clientHeight: height } = this.element;
      const zoom = Math.min(
        (width - (box ? 0 : 2 * PADDING)) / (right - left),
        (height - (box ? 0 : PADDING)) / (bottom - top),
        box ? Infinity : width / 700, // a few accounts must not swell to fill the canvas
      );
      return {
        zoom,
        pan: { x: (width - zoom * (left + right)) / 2, y: (height - zoom * (top + bottom)) / 2 },
      };
    }

    resized() {
      if (!this.scene || !this.element.clientWidth) return;
      this.cy.resize().viewport(this.fitting(this.box));
      this.redraw();
    }

    /** Zooms and places accounts as a framing says, or else as the layout does. */
    frameAs({ box = null, moved = {} }) {
      const before = this.moved;
      Object.assign(this, { box, moved });
      const { row, x, y } = this.scene.nodes;
      for (const key in { ...before, ...moved }) {
        const at = row.indexOf(Number(key));
        const shape = this.cy.getElementById(`n${key}`);
        // The next painting brings back any that the scene does not list.
        if (moved[key] || at >= 0) shape.position(pointOf(moved[key] ?? [x[at], y[at]]));
        else shape.remove();
      }
      this.resized();
      if (this.scene.painted) this.mass.changed();
    }

    followAddress() {
      const written = hopskip.value("framing");
      if (written === this.framed || this.saving) return;
      this.framed = written;
      let framing = {};
      try {
        framing = JSON.parse(written) ?? {};
      } catch {} // a link that was cut short still shows the network
      this.frameAs((framing.layout ?? this.scene.layout) === this.scene.layout ? framing : {});
    }

    /** As the address holds it, or null. */
    get framing() {
      const { box, moved, scene } = this;
      const isFramed = box || Object.keys(moved).length;
      return isFramed ? JSON.stringify({ layout: scene.layout, box, moved }) : null;
    }

    /** In the address, and so in a link or a scene. It makes no step for Back to undo. */
    save() {
      if (!this.saving) return;
      this.saving = clearTimeout(this.saving);
      this.framed = this.framing;
      const paging = [...new URLSearchParams(location.search)].filter(([key]) => /_from$/.test(key));
      hopskip.change({ ...Object.fromEntries(paging), framing: this.framed }, { amends: true });
    }

    saveSoon() {
      clearTimeout(this.saving);
      this.saving = setTimeout(() => this.element.isConnected && this.save(), SAVE_AFTER_MS);
    }

    zoomed() {
      const { x1, y1, x2, y2 } = this.cy.extent();
      this.box = [x1, y1, x2, y2].map(rounded);
      this.saveSoon();
    }

    dropped(shape) {
      const { x, y } = shape.position();
      this.moved = { ...this.moved, [shape.data("row")]: [x, y].map(rounded) };
      if (this.scene.painted) this.mass.changed({ atOnce: true });
      this.saveSoon();
    }

    reset() {
      this.frameAs({});
      this.saveSoon();
    }

    zoomBy(factor) {
      const renderedPosition = { x: this.cy.width() / 2, y: this.cy.height() / 2 };
      this.cy.zoom({ level: this.cy.zoom() * factor, renderedPosition });
      this.zoomed();
    }

    /** What is on the canvas now, in pixels. */
    frame() {
      const [zoom, pan] = [this.cy.zoom(), this.cy.pan()];
      const inPixels = (node) => {
        const { x, y } = node.shape?.position() ?? node;
        return { ...node, x: x * zoom + pan.x, y: y * zoom + pan.y, radius: (node.size * zoom) / 2 };
      };
      const nodes = this.nodes.map(inPixels);
      const hovered = this.hovered && nodes.find(({ row }) => row === this.hovered.row);
      return {
        nodes,
        fewTies: this.ties.length <= MOST_TIES_WITH_ARROWS ? this.tiesBetween(nodes) : [],
        spotlight: this.spotlightOn(nodes),
        hovered: hovered ?? (this.hovered && inPixels(this.hovered)),
        size: { width: this.element.clientWidth, height: this.element.clientHeight },
        zoomedIn: zoom / this.fitting().zoom,
        mostLabels: this.scene.most_labels,
      };
    }

    tiesBetween(nodes) {
      return this.ties.map((tie) => ({ ...tie, from: nodes[tie.from], to: nodes[tie.to] }));
    }

    /** The server lights a painted network itself, and marks its chosen accounts. */
    spotlightOn(nodes) {
      const chosen = nodes.filter(({ id }) => this.spotlight?.chosen.includes(id));
      if (!chosen.length || this.scene.painted) return null;
      const lines = this.spotlight.ties
        .map(([from, to, kind]) => ({ from: nodes[from], to: nodes[to], kind }))
        .filter(({ from, to }) => from && to)
        .sort((a, b) => a.kind - b.kind);
      return {
        chosen,
        lines,
        nodes: [...new Set([...chosen, ...lines.flatMap(({ from, to }) => [from, to])])],
      };
    }

    light(spotlight) {
      this.spotlight = spotlight;
      if (this.scene?.painted) this.mass.changed({ atOnce: true });
      this.redraw();
    }

    redraw() {
      if (!this.scene || this.redrawing) return;
      this.redrawing = requestAnimationFrame(() => {
        this.redrawing = null;
        const frame = this.frame();
        this.paintSheet(frame);
        this.overlay.replaceChildren(...hopskip.networkOverlay(frame, this.look));
      });
    }

    nodeOf(target) {
      return target?.isNode?.() ? this.nodes.find(({ shape }) => shape.same(target)) : null;
    }

    point({ target, position, originalEvent }) {
      if (!this.scene || originalEvent?.buttons) return;
      const node = this.nodeOf(target);
      this.pointer = !node && this.scene.painted && position;
      if (this.pointer) this.mass.pointAt(position);
      else this.hover(node);
    }

    hover(node) {
      if (node?.row === this.hovered?.row) return;
      this.hovered = node;
      this.element.style.cursor = node ? "pointer" : "";
      this.redraw();
    }

    async tap({ target, position, renderedPosition }) {
      const choose = (account, partner) =>
        hopskip.change({
          ...this.scene.on_click,
          account: account?.id ?? null,
          partner: partner?.id ?? null,
        });
      const node = this.nodeOf(target) ?? (this.scene.painted && (await this.mass.nodeAt(position)));
      if (node) return choose(node);
      const { nodes, spotlight } = this.frame();
      const tie = (spotlight?.lines ?? this.tiesBetween(nodes)).findLast(
        (line) => distance(renderedPosition, line) < NEAR_A_TIE_PX,
      );
      if (tie || nodes.some(({ id }) => this.spotlight?.chosen.includes(id)))
        choose(tie?.from, tie?.to);
    }
  }

  /** The rows of `Picture.ties`. */
  function unpacked(text) {
    const numbers = new Int16Array(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)).buffer);
    return Array.from({ length: numbers.length / 5 }, (_, at) => {
      const [from, to, kind, colour, dim] = numbers.subarray(5 * at, 5 * at + 5);
      return { from, to, kind, colour, dim };
    });
  }

  const rounded = (number) => Math.round(number * 10) / 10;
  const pointOf = ([x, y]) => ({ x, y });

  /** From a point to the nearest part of a line. */
  function distance(point, { from, to }) {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
    const share = Math.min(1, Math.max(0, along));
    return Math.hypot(from.x + share * dx - point.x, from.y + share * dy - point.y);
  }

  function canvasOf(element) {
    const cy = element?.firstElementChild?._cyreg?.cy; // where Cytoscape registers its instance
    if (!cy) return null;
    if (canvases.get(element)?.cy !== cy) canvases.set(element, new Canvas(element, cy));
    return canvases.get(element);
  }

  const everyCanvas = () => [...document.querySelectorAll(".network[data-drawn]")].map(canvasOf);

  dash_clientside.hopskip.scenesChanged = () => {
    for (const { value: message } of dash_clientside.callback_context.inputs_list.flat()) {
      const find = () =>
        canvasOf(document.querySelector(`.network[data-canvas="${message.canvas}"]`));
      requestAnimationFrame(() =>
        hopskip.once(find, (canvas) => {
          if ("spotlight" in message) canvas.light(message.spotlight);
          else if (message.version !== canvas.scene?.version) canvas.show(message);
          else canvas.scene.on_click = message.on_click;
        }),
      );
    }
  };

  hopskip.networkFraming = (element) => canvasOf(element).framing;

  addEventListener("hopskip:address", () => everyCanvas().forEach((each) => each.followAddress()));
  // Before a pin or any other step, so that it has the view that is on the screen.
  addEventListener("hopskip:turn", () => everyCanvas().forEach((canvas) => canvas.save()));

  addEventListener("click", ({ target }) => {
    const { zoom } = target.dataset ?? {};
    const canvas = zoom && canvasOf(target.closest(".stage").querySelector(".network[data-drawn]"));
    if (canvas) zoom === "reset" ? canvas.reset() : canvas.zoomBy(Number(zoom));
  });

  new MutationObserver(() => {
    for (const canvas of everyCanvas()) {
      canvas.restyle();
      canvas.redraw();
    }
  }).observe(document.documentElement, { attributeFilter: ["data-mantine-color-scheme"] });
})();
