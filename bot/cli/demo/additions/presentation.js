// Every tab of SimCord's loads 30 MB of fonts before it is ready. This one waits only for those that a table uses.
const simcordCreatePresentation = createPresentation;
const TABLE_FONTS = ["Noto Sans", "Noto Color Emoji"];

createPresentation = (options) => ({
  ...simcordCreatePresentation(options),
  fonts: () => Promise.all(TABLE_FONTS.map((family) => document.fonts.load(`16px "${family}"`))),
});
