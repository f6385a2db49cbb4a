// The mass of a large network, which server/picture_routes.py paints for the part that is in view.
// While the view moves, the last painting moves with it, over the one of the whole network.
(() => {
  const REST_MS = 120;
  const NEAR_PX = 4;

  hopskip.Mass = class {
    constructor(canvas) {
      this.canvas = canvas;
      this.repaint = hopskip.latestOnly(() => this.paintAnew());
      this.pointAt = hopskip.latestOnly(async (place) => {
        const node = await this.nodeAt(place);
        if (canvas.pointer) canvas.hover(node);
      });
    }

    /** Null if the scene is no longer the address's, or cannot be had just now. */
    async ask(question) {
      const panel = JSON.parse(this.slot.id).panel;
      const address = `/picture${location.pathname}/${panel}.json${location.search}`;
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(address, {
        method: "POST",
        headers,
        body: JSON.stringify(question),
      }).catch(() => hopskip.toast(hopskip.GONE));
      return response?.ok ? response.json() : null;
    }

    get slot() {
      return this.canvas.element.closest(".network-card").querySelector(".panel:has(> .legend)");
    }

    get sight() {
      const { cy, element, scene, moved, spotlight } = this.canvas;
      const { x1, y1, x2, y2 } = cy.extent();
      return {
        version: scene.version,
        box: [x1, y1, x2, y2].map((edge) => Number(edge.toFixed(2))),
        moved,
        chosen: spotlight?.chosen ?? [],
        size: [element.clientWidth, element.clientHeight],
        density: Math.min(2, devicePixelRatio),
      };
    }

    /** Asks for a new painting once the view has come to rest. */
    changed({ atOnce = false } = {}) {
      clearTimeout(this.timer);
      this.canvas.element.ariaBusy = true;
      this.timer = setTimeout(this.repaint, atOnce ? 0 : REST_MS);
    }

    async paintAnew() {
      const { canvas } = this;
      if (!canvas.scene.painted || !canvas.element.clientWidth || !this.slot) {
        canvas.element.ariaBusy = null;
        return;
      }
      const [sight, isWhole] = [this.sight, !canvas.box];
      const key = JSON.stringify(sight);
      const answer = key !== this.latest?.key && (await this.ask(sight));
      if (answer) {
        const image = Object.assign(new Image(), { src: answer.image });
        await image.decode();
        if (sight.version !== canvas.scene.version) return;
        const of = JSON.stringify([sight.version, sight.chosen]);
        this.latest = { key, of, image, box: sight.box };
        if (isWhole || this.whole?.of !== of) this.whole = this.latest;
        canvas.showNodes(answer.nodes);
      }
      if (key === JSON.stringify(this.sight)) canvas.element.ariaBusy = null;
    }

    forget() {
      this.whole = this.latest = null;
    }

    paint(pen) {
      const { cy } = this.canvas;
      const [zoom, pan] = [cy.zoom(), cy.pan()];
      for (const { image, box } of new Set([this.whole, this.latest].filter(Boolean))) {
        const [left, top, right, bottom] = box.map((edge) => edge * zoom);
        const place = [left + pan.x, top + pan.y, right - left, bottom - top];
        pen.clearRect(...place);
        pen.drawImage(image, ...place);
      }
    }

    /** The painted account at a place, in the layout's units. */
    async nodeAt({ x, y }) {
      if (!this.slot) return null;
      const pointer = [x, y, NEAR_PX / this.canvas.cy.zoom()];
      const answer = await this.ask({ ...this.sight, pointer });
      return answer && hopskip.records(answer.nodes)[0];
    }
  };
})();
