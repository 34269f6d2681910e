import type { SwitchName } from "./model/state.js";

function getElement<Type extends HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** The elements of index.html that the scripts use. */
export const elements = {
  sample: getElement<HTMLSelectElement>("sample"),
  source: getElement<HTMLTextAreaElement>("source"),
  error: getElement("error"),
  calls: getElement("calls"),
  function: getElement<HTMLSelectElement>("function"),
  undo: getElement("undo"),
  redo: getElement("redo"),
  reset: getElement("reset"),
  copyLink: getElement("copy-link"),
  saveSvg: getElement("save-svg"),
  summary: getElement("summary"),
  notice: getElement("notice"),
  dominatorList: getElement("dominator-list"),
  graph: getElement("graph"),
  tree: getElement("tree"),
  paneTemplate: getElement<HTMLTemplateElement>("pane-template"),
};

export function getSwitch(name: SwitchName): HTMLInputElement {
  return getElement(`show-${name}`);
}

/** Unlike `disabled`, this lets `button` keep the focus. */
export function setEnabled(button: HTMLElement, isEnabled: boolean): void {
  button.ariaDisabled = `${!isEnabled}`;
}
