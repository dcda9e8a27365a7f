// Times are shown by the bot's clock, in the visitor's time zone.
import { setTime } from "./text.js";

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const simcordCreateTransport = createTransport;

createTransport = (capability) => {
  const transport = simcordCreateTransport(capability);
  const request = async (...args) => {
    // `now` is taken out, or the page would see a change in every answer.
    const { now, ...answer } = await transport.request(...args);
    if (now) {
      setTime(now);
      answer.profile.timezone = timeZone;
    }
    return answer;
  };
  return { ...transport, request };
};
