import { App } from "./app.js";
import { elements, getSwitch } from "./elements.js";
import { SWITCH_NAMES } from "./model/state.js";
import { SAMPLES } from "./samples.js";

const DEBOUNCE_MS = 250;

for (const title of SAMPLES.keys()) elements.sample.add(new Option(title));
const [source] = SAMPLES.values();
const app = new App({ source, functionName: "", deletions: [], enabledSwitches: ["instructions"] });

let typingTimer: number | undefined;

/** Commits the text that is typed but not yet read. */
function flushTyping(): void {
  if (typingTimer === undefined) return;
  clearTimeout(typingTimer);
  typingTimer = undefined;
  app.editSource(elements.source.value);
}

function bindButton(button: HTMLElement, action: () => void): void {
  button.onclick = () => button.ariaDisabled !== "true" && action();
}

elements.source.oninput = (event) => {
  clearTimeout(typingTimer);
  typingTimer = window.setTimeout(flushTyping, DEBOUNCE_MS);
  // Pasted text is complete, so there is nothing to wait for.
  const { data, isComposing } = event as InputEvent;
  if (!isComposing && data && data.length > 1) flushTyping();
};
elements.source.onblur = flushTyping;
elements.sample.onchange = () => {
  const sample = SAMPLES.get(elements.sample.value)!;
  flushTyping();
  app.replaceSource(sample);
};
elements.function.onchange = () => app.changeSettings({ functionName: elements.function.value });
for (const name of SWITCH_NAMES) {
  getSwitch(name).onchange = () =>
    app.changeSettings({ enabledSwitches: SWITCH_NAMES.filter((name) => getSwitch(name).checked) });
}
bindButton(elements.undo, () => app.undo());
bindButton(elements.redo, () => app.redo());
bindButton(elements.reset, () => app.resetDeletions());
bindButton(elements.copyLink, () => app.copyLink());
bindButton(elements.saveSvg, () => app.saveSvg());
window.onpopstate = () => app.handleNavigation();

document.onkeydown = (event) => {
  const isShortcut = event.ctrlKey || event.metaKey;
  // The key may reload the page, and a change to the URL during unloading comes too late.
  if (isShortcut || event.key === "F5") flushTyping();
  if (!isShortcut || event.key.toLowerCase() !== "z") return;
  // The text box has its own undo for typing, which also restores the caret.
  if (event.target === elements.source && app.history.isTyping) return;
  event.preventDefault();
  (event.shiftKey ? elements.redo : elements.undo).click();
};

document.ondragover = (event) => event.preventDefault();
document.ondrop = async (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  const text = await file.text().catch(() => undefined);
  flushTyping();
  if (text === undefined) elements.notice.textContent = `${file.name} cannot be read as a file.`;
  // A text box has only LF, and its value is compared with the source.
  else app.replaceSource(text.replace(/\r\n?/g, "\n"));
};
