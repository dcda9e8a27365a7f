// The toolbar speaks only when the page has lost the demo. SimCord reports every click there.
const simcordCreateActions = createActions;

createActions = (options) => ({
  ...simcordCreateActions(options),
  message: ({ externalNotice, transport }) =>
    externalNotice || ["error", "uncertain"].includes(transport.state)
      ? "The demo isn't answering. Start it, then open the address that it prints."
      : "",
});
