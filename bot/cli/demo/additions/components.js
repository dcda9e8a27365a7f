// A click names its button by custom id, as on Discord. SimCord names it by place, where an edit may have put another.
const simcordRenderButton = renderButton;

renderButton = (component, path, options) => {
  const key = `message:${options.messageId}:component:${component.custom_id}`;
  const button = simcordRenderButton({ ...component, control_key: key }, path, options);
  if (component.custom_id) button.dataset.customId = component.custom_id;
  return button;
};
