// Countdowns keep ticking between edits.
const simcordRenderTimestamp = renderTimestamp;
let botSecond;

renderTimestamp = (parent, token, options) => {
  const draw = (into) => simcordRenderTimestamp(into, token, { ...options, presentationTime: botSecond * 1000 });
  draw(parent);
  if (token.style === "R") parent.lastChild.draw = draw;
};

export function setTime(now) {
  const second = Math.floor(Date.parse(now) / 1000);
  if (second === botSecond) return;
  botSecond = second;
  for (const time of document.querySelectorAll(".discord-timestamp")) {
    const fresh = document.createDocumentFragment();
    time.draw?.(fresh);
    if (fresh.textContent && fresh.textContent !== time.textContent) time.textContent = fresh.textContent;
  }
}
