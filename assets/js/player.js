// Plays a slider of components/widgets/slider.py, by moving its key of the address on.
(() => {
  const STEP_MS = 350;
  const MOST_FRAMES = 80;

  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const isDrawing = () =>
    document.body.dataset.state === "working" || document.querySelector(".network[aria-busy]");
  let playing = null;

  async function play(button) {
    const turn = (playing = Symbol());
    const { play: key, first, last } = button.dataset;
    const stride = Math.ceil(last / MOST_FRAMES) || 1;
    const isOn = () => playing === turn && button.isConnected && button.dataset.last === last;
    let step = Number(hopskip.value(key) ?? last) % last || Number(first);
    button.firstChild.nodeValue = "Pause";
    for (; isOn() && step < Number(last) + stride; step += stride) {
      // Each step takes the place of the last in the history, so Back need not walk through them.
      hopskip.change({ [key]: Math.min(step, last) }, { redirected: true });
      await pause(STEP_MS);
      while (isOn() && isDrawing()) await pause(30);
    }
    if (playing === turn) stop(button);
  }

  function stop(button) {
    playing = null;
    button.firstChild.nodeValue = "Play";
  }

  addEventListener("click", ({ target }) => {
    if (target.dataset?.play) (playing ? stop : play)(target);
  });
})();
