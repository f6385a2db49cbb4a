// The labels and spotlight that lie over the network's canvas, as SVG.
// A `node` here has x, y and radius in pixels.
(() => {
  const MOST_LABELS = 22; // when the whole network is in view
  const SMALLEST_HOP_SKIPPER = 5.5;
  const svg = (...parts) => hopskip.svg(...parts);
  const round = (number) => Math.round(number * 10) / 10;

  /** Type grows with the picture, so that it reads on a projector. */
  const typeSize = (width) => Math.round(Math.min(16, Math.max(12, width / 88)));

  // Tie colours and widths go by kind: one-way, mutual, Simmelian.
  const LIGHT = {
    paper: "#ffffff",
    ink: "#1d262f",
    faint: "#dfe3e8",
    ties: ["#a6b0bc", "#768ca3", "#222d3a"],
  };
  const DARK = {
    paper: "#1b2027",
    ink: "#f1f4f7",
    faint: "#333b45",
    ties: ["#4d5865", "#7189a3", "#d5dfea"],
  };
  const TIE_WIDTHS = [0.65, 0.8, 1.15];
  const TINT = 0.62;

  /** With this share of the other colour. */
  function mixed(colour, other, share) {
    const channel = (hex, at) => parseInt(hex.slice(at, at + 2), 16);
    const mix = (at) => channel(colour, at) * (1 - share) + channel(other, at) * share;
    return `rgb(${[1, 3, 5].map(mix).join(" ")})`;
  }

  hopskip.networkLook = () => {
    const look = document.documentElement.dataset.mantineColorScheme === "dark" ? DARK : LIGHT;
    const tie = (kind, tint) => (tint ? mixed(look.ties[kind], tint, TINT) : look.ties[kind]);
    return { ...look, tie };
  };

  function mark({ x, y, radius, colour, skipper, dim }, look) {
    const fill = dim ? look.faint : colour;
    if (!skipper) {
      return svg("circle", {
        cx: round(x),
        cy: round(y),
        r: round(radius),
        fill,
        stroke: look.paper,
        "stroke-width": 0.7,
      });
    }
    const corners = [
      [x, y - radius],
      [x + radius, y],
      [x, y + radius],
      [x - radius, y],
    ];
    const outline = {
      stroke: dim ? look.paper : look.ink,
      "stroke-width": 1.6,
      "stroke-linejoin": "round",
    };
    return svg("polygon", { points: corners.flat().map(round).join(" "), fill, ...outline });
  }

  function line({ from, to }, attributes = {}) {
    return svg("path", {
      d: `M${round(from.x)} ${round(from.y)}L${round(to.x)} ${round(to.y)}`,
      ...attributes,
    });
  }

  /** The head of a one-way tie, where it meets its target. */
  function arrowhead({ from, to }, fill) {
    const angle = Math.atan2(from.y - to.y, from.x - to.x);
    const point = (away, turn) =>
      [Math.cos, Math.sin].map((axis, at) =>
        round((at ? to.y : to.x) + to.radius * axis(angle) + away * axis(angle + turn)),
      );
    return svg("polygon", {
      points: [point(0, 0), point(8, 0.36), point(8, -0.36)].flat().join(" "),
      fill,
    });
  }

  const arrowheads = (ties, look) =>
    ties.filter((tie) => !tie.kind).map((tie) => arrowhead(tie, look.ties[1]));

  /** Labels for the first nodes that have room on one of their four sides. */
  function labels(nodes, { width, height }, look, most) {
    const overlaps = (a, b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const box = (left, top, across, down) => ({
      left,
      top,
      right: left + across,
      bottom: top + down,
    });
    const inView = nodes.filter(
      ({ x, y, label }) => label && x > 0 && x < width && y > 0 && y < height,
    );
    // A label avoids the leading marks if it can, and never covers one that is already named.
    const leading = inView.slice(0, most * 3);
    const marks = leading.map(({ x, y, radius }) =>
      box(x - radius * 0.7, y - radius * 0.7, radius * 1.4, radius * 1.4),
    );
    // Over a mark it would pass for that mark's name, so the later the first one, the better.
    const firstCovered = (spot) => {
      const at = marks.findIndex((other) => overlaps(spot, other));
      return at < 0 ? marks.length : at;
    };
    const taken = [];
    const [placed, type] = [[], typeSize(width)];
    for (const [at, { x, y, radius, label, skipper, chosen }] of leading.entries()) {
      const weight = skipper || chosen ? 700 : 400;
      const [across, down, gap] = [
        hopskip.textWidth(label, type, weight) + 6,
        type * 1.35,
        radius + 1,
      ];
      const spots = [
        box(x + gap, y - down / 2, across, down),
        box(x - gap - across, y - down / 2, across, down),
        box(x - across / 2, y - gap - down, across, down),
        box(x - across / 2, y + gap, across, down),
      ].filter(
        (spot) =>
          spot.left > 0 &&
          spot.right < width &&
          spot.top > 0 &&
          spot.bottom < height &&
          !taken.some((other) => overlaps(spot, other)),
      );
      const [free] = spots.sort((a, b) => firstCovered(b) - firstCovered(a));
      if (!free) continue;
      taken.push(free, marks[at]);
      placed.push([
        { x: round(free.left + 3), y: round(free.bottom - type / 3), "font-weight": weight },
        label,
      ]);
      if (placed.length === most) break;
    }
    // The halos lie beneath all the labels, so that none covers a neighbour's letters.
    const texts = () => placed.map(([place, label]) => svg("text", place, label));
    const halo = {
      fill: look.paper,
      stroke: look.paper,
      "stroke-width": 3.5,
      "stroke-linejoin": "round",
      opacity: 0.88,
    };
    return svg(
      "g",
      { "font-size": type, "font-family": hopskip.exportFont },
      svg("g", { ...halo, "aria-hidden": true }, texts()),
      svg("g", { fill: look.ink, class: "labels" }, texts()),
    );
  }

  /** What lies over the ties and accounts. */
  hopskip.networkOverlay = (frame, look) => {
    const { nodes, fewTies, spotlight, hovered, size, zoomedIn, mostLabels } = frame;
    const lit = spotlight ? spotlight.nodes : nodes.filter((node) => !node.dim);
    const chosen = [hovered, ...(spotlight?.chosen ?? nodes.filter((node) => node.chosen))].filter(
      Boolean,
    );
    const others = lit.filter((node) => !chosen.includes(node));
    others.sort((a, b) => a.rank - b.rank);
    const usual = lit.length <= 80 ? lit.length : MOST_LABELS * Math.min(1, size.width / 800);
    const growth = Math.min(3, Math.max(1, zoomedIn));
    const most = Math.round((mostLabels ?? usual) * growth) + chosen.length;
    const parts = arrowheads(
      fewTies.filter((tie) => !tie.from.dim && !tie.to.dim),
      look,
    );
    // A rim of paper lifts hop-skippers off the thickest tangle.
    for (const node of spotlight ? [] : others.filter((each) => each.skipper).reverse()) {
      const radius = Math.max(node.radius, SMALLEST_HOP_SKIPPER);
      const rim = { ...node, radius: radius + 2, colour: look.paper };
      parts.push(mark(rim, { ...look, ink: look.paper }), mark({ ...node, radius }, look));
    }
    if (spotlight) {
      const heavier = spotlight.lines.length > 150 ? 1 : 1.6;
      parts.push(
        svg("rect", { ...size, fill: look.paper, opacity: 0.8 }),
        ...spotlight.lines.map((tie) =>
          line(tie, {
            stroke: look.ties[tie.kind],
            "stroke-width": TIE_WIDTHS[tie.kind] * heavier,
            opacity: 0.85,
          }),
        ),
        ...arrowheads(spotlight.lines, look),
        ...[...others]
          .reverse()
          .concat(spotlight.chosen)
          .map((node) => mark({ ...node, dim: false }, look)),
      );
    }
    for (const { x, y, radius } of chosen) {
      const ring = { cx: round(x), cy: round(y), r: round(radius + 3.5) };
      parts.push(svg("circle", { ...ring, fill: "none", stroke: look.ink, "stroke-width": 1.5 }));
    }
    const first = [...new Set(chosen)].map((node) => ({
      ...node,
      radius: node.radius + 4,
      chosen: true,
    }));
    return [...parts, labels([...first, ...others], size, look, most)];
  };
})();
