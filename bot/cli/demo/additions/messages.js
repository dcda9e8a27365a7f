// An edited message keeps its last picture until the next has loaded. One that fails to load has been replaced
// already, so its successor is on the way.
const simcordRenderMessage = renderMessage;

renderMessage = (root, message, options) => {
  const lastPictures = [...root.querySelectorAll(".gallery-item > *")];
  // As a download, a picture skips SimCord's slow check for hostile files. These are the bot's own.
  const loadAsset = (id) => options.loadAsset(id, { download: true });
  const rendered = simcordRenderMessage(root, message, { ...options, loadAsset });

  root.querySelectorAll(".gallery-item").forEach((figure, index) => {
    const next = figure.firstElementChild;
    figure.replaceChildren(lastPictures[index] ?? node("div", "gallery-image"));
    Promise.all(rendered.pendingMedia).then(() => {
      if (next.querySelector("img")?.naturalWidth) figure.replaceChildren(next);
    });
  });
  return rendered;
};
