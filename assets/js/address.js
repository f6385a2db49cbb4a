// The address is the whole view. Everything that the user does becomes a change of address,
// which server/rendering.py answers.
window.hopskip ??= {};
window.dash_clientside ??= {};
window.dash_clientside.hopskip ??= {};

(() => {
  const POLL_PAUSE_MS = 30;
  const PAINT_PAUSE_MS = 120;
  const LASTING_KEYS = ["hidden", "present", "scene"];
  let pollTimer, toastTimer;

  // An answer is dropped when a later request overtakes it, so what the user does takes turns.
  const turns = [];
  // "address", "command" or "work" while its answer is due. Only an address may be overtaken.
  let awaited = null;
  // Addresses and commands are numbered, and each answer says which it is for.
  let lastNumber = 0;
  // The query before the user's changes, until the server has followed them.
  let before;

  hopskip.GONE = "Hopskip is not running. Start it again, then reload.";

  const current = () => ({ path: location.pathname, search: location.search });
  hopskip.value = (key) => new URLSearchParams(location.search).get(key);

  /** The address after a change. See `Change` in components/framework/view.py. */
  function addressAfter({ page = location.pathname, address, ...values }) {
    if (address) return address;
    const query = new URLSearchParams(location.search);
    const selectionKeys = document.getElementById("frame").dataset.selectionKeys.split(" ");
    const otherData = "data" in values && values.data !== query.get("data");
    for (const key of [...query.keys()]) {
      if (LASTING_KEYS.includes(key)) continue;
      // The selection and the analyses' parameters go from page to page; a page's options stay.
      const travels = key === "data" || key.includes(".") || selectionKeys.includes(key);
      const newPosts = key.endsWith("_from") && !(key in values);
      if (otherData || newPosts || (page !== location.pathname && !travels)) query.delete(key);
    }
    for (const [key, value] of Object.entries(values)) {
      if (value === null || value === "") query.delete(key);
      else query.set(key, value);
    }
    return `${page}?${query}`.replaceAll("%3A", ":");
  }

  function takeTurns() {
    while (turns.length && (!awaited || (awaited === "address" && turns[0].overtakes))) {
      turns.shift().take();
    }
  }

  function inTurn(take, { overtakes = false } = {}) {
    dispatchEvent(new Event("hopskip:turn")); // so that what was typed goes first
    turns.push({ take, overtakes });
    takeTurns();
  }

  function answered() {
    awaited = null;
    takeTurns();
  }

  function send(store, data) {
    clearTimeout(pollTimer);
    awaited = store;
    document.body.dataset.state = "working";
    dash_clientside.set_props(store, { data: { ...data, number: ++lastNumber } });
  }

  function announce() {
    send("address", { ...current(), before });
    dispatchEvent(new Event("hopskip:address"));
  }

  function go(change, { redirected = false, amends = false }) {
    const address = addressAfter(change);
    if (address === addressAfter({}) && !redirected) return;
    if (change.address || (change.page && change.page !== location.pathname)) scrollTo(0, 0);
    if (change.address && !change.sameView) before = undefined;
    else if (!amends) before ??= location.search;
    // A pick is a step that Back should undo; any other redirect leaves an address that is spent.
    const replaces = amends || (redirected && !change.focus && !change.without);
    history[replaces ? "replaceState" : "pushState"](null, "", address);
    announce();
  }

  hopskip.change = ({ pick, ...also }, how = {}) => {
    if (pick) hopskip.command({ pick, also });
    else inTurn(() => go(also, how), { overtakes: true });
  };

  hopskip.command = (command) => {
    document.body.dataset.state = "working";
    inTurn(() => send("command", command));
  };

  /** Does some work that is not Dash's after what came before it, and before what follows. */
  hopskip.inOrder = (work) =>
    inTurn(() => {
      awaited = "work";
      work().finally(answered);
    });

  /** Asks for what is not yet drawn. Anything may overtake this, and is answered in its place. */
  function poll(command, pause) {
    pollTimer = setTimeout(() => {
      if (awaited) poll(command, pause);
      else dash_clientside.set_props("command", { data: { ...command, number: ++lastNumber } });
    }, pause);
  }

  hopskip.dashHooks = {
    /** Dash may apply an overtaken answer after the later one, which would undo that. */
    request_post(_, answer) {
      if (answer.screen?.data.number < lastNumber) for (const id in answer) delete answer[id];
    },
    /** By itself, Dash says nothing of a failure. */
    callback_resolved({ output }, { error }) {
      if (!error || !output.includes("screen.data")) return;
      hopskip.toast(error.status ? "Hopskip could not follow that; reload the page." : hopskip.GONE);
      answered();
    },
  };

  /** Shows a sentence for a while, or none. */
  hopskip.toast = (sentence) => {
    const toast = document.getElementById("toast");
    toast.textContent = sentence;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast.textContent = ""), 8000);
  };

  /** Calls back once `find` gives something: Dash tells of components before React draws them. */
  hopskip.once = (find, then, framesLeft = 1200) => {
    const found = find();
    if (found) then(found);
    else if (framesLeft) requestAnimationFrame(() => hopskip.once(find, then, framesLeft - 1));
  };

  /** Runs `work` for the latest wish only, and one at a time. */
  hopskip.latestOnly = (work) => {
    let [wish, isBusy] = [null, false];
    return async (...given) => {
      wish = given;
      if (isBusy) return;
      isBusy = true;
      try {
        while (wish) {
          const next = wish;
          wish = null;
          await work(...next);
        }
      } finally {
        isBusy = false;
      }
    };
  };

  function showProgress({ waiting_for: key, done, step }) {
    for (const notice of document.querySelectorAll(`[data-job="${key}"]`)) {
      notice.querySelector("span").textContent = `${step}…`;
      if (done !== null) notice.querySelector("progress").value = done;
    }
  }

  dash_clientside.hopskip.firstAddress = current;

  function redirect({ go: { download, ...change }, amends }) {
    if (download)
      Object.assign(document.createElement("a"), { href: download, download: "" }).click();
    go(change, { redirected: true, amends });
  }

  dash_clientside.hopskip.screenUpdated = (screen) => {
    if (!screen.panels) return;
    const panels = Object.values(screen.panels).concat(screen.download ?? []);
    panels.filter((panel) => panel.waiting_for).forEach(showProgress);
    document.title = screen.title;
    if (screen.toast) hopskip.toast(screen.toast);
    const jobs = panels.flatMap((panel) => panel.waiting_for ?? panel.expected);
    jobs.push(...(screen.following ?? []));
    const putOff = panels.some((panel) => panel.put_off);
    // Dash takes no change from within a callback.
    setTimeout(() => {
      if (screen.go) turns.unshift({ take: () => redirect(screen), overtakes: true });
      if (screen.number < lastNumber) return takeTurns();
      if (!screen.following) before = undefined;
      document.body.dataset.state = jobs.length ? "working" : putOff ? "filling" : "settled";
      if (putOff) poll({}, PAINT_PAUSE_MS);
      else if (jobs.length) poll({ poll: jobs }, POLL_PAUSE_MS);
      if (awaited !== "work") answered();
    });
  };

  addEventListener("popstate", () => {
    const arrive = () => {
      before = undefined;
      announce();
    };
    inTurn(arrive, { overtakes: true });
  });

  addEventListener("click", (event) => {
    for (const popover of document.querySelectorAll(".popover[open]")) {
      const inside = event.composedPath().some((at) => at === popover || at.dataset?.portal);
      if (!inside) popover.open = false;
    }
    const data = event.target.closest("[data-change], [data-command], [data-page]")?.dataset;
    if (!data || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.target.closest(".asking")?.removeAttribute("open");
    if (data.command) hopskip.command(JSON.parse(data.command));
    else hopskip.change(data.page ? { page: data.page } : JSON.parse(data.change));
  });

  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    const popover = document.querySelector(".popover[open]");
    if (popover) popover.open = false;
    else if (hopskip.value("read")) hopskip.change({ read: null, find: null, like: null, conversation: null });
  });

  // So that a page opened in a new tab has the selection too.
  for (const type of ["pointerover", "focusin"]) {
    addEventListener(type, ({ target }) => {
      if (target.dataset?.page) target.href = addressAfter({ page: target.dataset.page });
    });
  }

  addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    const { action, fields, sends } = form.dataset;
    const typed = Object.fromEntries(new FormData(form));
    if (action) hopskip.command({ action, fields: { ...typed, ...JSON.parse(fields) } });
    else if (sends) hopskip.command({ [sends]: typed });
    // A question left open would stand ready to delete whatever is drawn in its place.
    form.closest(sends ? ".popover" : ".asking")?.removeAttribute("open");
  });
})();
