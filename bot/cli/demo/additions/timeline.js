// The style sheet holds the chat by its lower end, so text that grows above a button leaves the button where it is.
// SimCord corrects the scroll position a frame late, so it gets a stand-in to scroll. No edit scrolls the chat.
const simcordInitTimeline = initTimeline;

initTimeline = ({ ui, ...options }) => {
  ui.channelEmpty.textContent = "To play, type /spit or /spite in the box below.";
  let newest = 0n;
  new MutationObserver(() => {
    const last = BigInt(ui.messageList.lastElementChild?.dataset.messageId ?? 0);
    const closesGap = last < newest && ui.timeline.scrollTop > -200; // a ping under the table was deleted
    if (last > newest || closesGap) ui.timeline.scrollTop = 0;
    newest = last;
  }).observe(ui.messageList, { childList: true });
  // A link to a message leads to it in this chat, since the demo's server is not on Discord.
  ui.messageList.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="https://discord.com/channels/"]');
    if (!link) return;
    event.preventDefault();
    ui.messageList.querySelector(`[data-message-id="${link.href.split("/").pop()}"]`)?.scrollIntoView({ block: "end" });
  }, true);
  return simcordInitTimeline({ ...options, ui: { ...ui, timeline: document.createElement("div") } });
};
