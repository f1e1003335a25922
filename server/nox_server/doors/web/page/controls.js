// Real buttons and a real field, for what the client says can be done and typed just now.

const SETTLE_MS = 250;

export function controls(tell, focusScreen) {
  const [bar, field, text, cancel] = ["buttons", "field", "text", "cancel"].map((id) =>
    document.getElementById(id)
  );
  let shown = "";
  let fieldId = null;

  function button({ label, action, urgent, types }, place) {
    const made = document.createElement("button");
    made.textContent = label;
    made.dataset.action = action;
    made.classList.toggle("urgent", urgent);
    // A finger may be on its way to the button that was here before.
    made.disabled = bar.children[place]?.dataset.action !== action;
    setTimeout(() => made.disabled = false, SETTLE_MS);
    made.onclick = () => {
      if (!tell({ action }) || !types) return;
      // An iPhone raises its keyboard only while it is handling a tap.
      field.hidden = false;
      text.focus();
    };
    return made;
  }

  function showField(wanted) {
    if ((wanted?.id ?? null) === fieldId && field.hidden === !wanted) return;
    const typedAhead = fieldId === null && !field.hidden && text.value;
    fieldId = wanted?.id ?? null;
    field.hidden = !wanted;
    text.value = wanted ? typedAhead || wanted.value : "";
    if (!wanted) return focusScreen();
    text.type = wanted.secret ? "password" : "text";
    text.placeholder = text.ariaLabel = wanted.label;
    text.focus();
    if (wanted.suggested && !typedAhead) text.select();
  }

  text.oninput = () => tell({ text: text.value });
  text.onkeydown = ({ key }) => {
    const keys = { Escape: "\x1b", PageUp: "\x1b[5~", PageDown: "\x1b[6~" }[key];
    if (keys) tell({ keys });
  };
  cancel.onclick = () => tell({ keys: "\x1b" });
  field.onsubmit = (event) => {
    event.preventDefault();
    if (tell({ text: text.value, enter: true })) text.value = "";
    text.focus();
  };

  return {
    typing: () => !field.hidden,
    keepTyping: () => field.hidden || text.focus(),
    show({ buttons, field: wanted }) {
      if (JSON.stringify(buttons) !== shown) bar.replaceChildren(...buttons.map(button));
      shown = JSON.stringify(buttons);
      showField(wanted);
    },
  };
}
