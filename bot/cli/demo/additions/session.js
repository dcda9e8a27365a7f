// A tab asks for news often enough for a race, but holds it back during a press: an edit rebuilds the buttons, and a
// press that ends on another element than it began on is no click.
const POLL_MS = 100;

let pressEnded = Promise.resolve();
let endPress = () => {};

addEventListener("pointerdown", ({ target }) => {
  endPress();
  if (target.closest(".component-button:enabled")) pressEnded = new Promise((resolve) => { endPress = resolve; });
});
for (const event of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
  addEventListener(event, () => setTimeout(endPress)); // after the click that follows
}

const simcordCreateSession = createSession;

createSession = (options) => simcordCreateSession({
  ...options,
  interval: POLL_MS,
  read: async (signal) => {
    const state = await options.read(signal);
    await pressEnded;
    return state;
  },
});
