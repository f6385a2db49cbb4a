// The sliders of components/widgets/slider.py, and charts that follow them.
(() => {
  // A slider changes the address when it is let go. Until then the server draws the panel for each
  // position, and its figure goes straight to plotly, since Dash would take longer than a frame.

  function propsOf(drawn, isWanted) {
    if (Array.isArray(drawn)) return drawn.map((each) => propsOf(each, isWanted)).find(Boolean);
    if (drawn?.props)
      return isWanted(drawn) ? drawn.props : propsOf(drawn.props.children, isWanted);
  }

  async function redraw({ panel, query }) {
    const response = await fetch(`/panel${location.pathname}/${panel}.json?${query}`);
    const slot = document.getElementById(JSON.stringify({ panel }));
    const plot = slot?.querySelector(".js-plotly-plot");
    if (!response.ok || !plot?.data) return;
    const drawn = await response.json();
    const { figure } = propsOf(drawn, ({ type }) => type === "Graph");
    const [title, caption] = ["H2", "P"].map((tag) => propsOf(drawn, ({ type }) => type === tag));
    // React keeps hold of these text nodes, so they are changed and not replaced.
    slot.querySelector("h2").firstChild.nodeValue = title.children;
    slot.querySelector(".caption").firstChild.nodeValue = caption.children;
    await Plotly.react(plot, figure.data, { ...figure.layout, autosize: true });
  }

  const catchUp = hopskip.latestOnly(redraw);

  const SLIDERS = "[data-slider]";
  const settingsOf = (slot) => JSON.parse(slot.dataset.slider);

  function show(slot, value) {
    const { scale, shownAs } = settingsOf(slot);
    slot.firstChild.value = slot.lastChild.ariaValueText = shownAs[value - scale[0]] ?? value;
  }

  /** Builds a slider if need be, and sets it from the address. */
  function follow(slot) {
    const { key, label, usual, scale, redraws } = settingsOf(slot);
    if (!slot.firstChild)
      slot.append(...["output", "input"].map((tag) => document.createElement(tag)));
    const value = Number(hopskip.value(key) ?? usual);
    const [min, max, step] = scale;
    const input = Object.assign(slot.lastChild, {
      type: "range",
      min,
      max,
      step,
      value,
      ariaLabel: label,
    });
    show(slot, redraws ? value : input.value);
    input.onchange = () =>
      hopskip.change({ [key]: input.valueAsNumber === usual ? null : input.value });
    input.oninput = () => {
      show(slot, input.value);
      if (!redraws) return;
      const query = new URLSearchParams(location.search);
      query.set(key, input.value);
      catchUp({ panel: redraws, query });
    };
  }

  addEventListener("hopskip:address", () => document.querySelectorAll(SLIDERS).forEach(follow));
  new MutationObserver((changes) => {
    changes.filter(({ attributeName }) => attributeName).forEach(({ target }) => follow(target));
    document.querySelectorAll(`${SLIDERS}:empty`).forEach(follow);
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-slider"] });
})();
