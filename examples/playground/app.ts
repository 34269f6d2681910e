import { formatCount, renderControls } from "./controls.js";
import { elements } from "./elements.js";
import { GraphView } from "./graph-view.js";
import type { Edge } from "./model/function-model.js";
import { type State, StateHistory } from "./model/state.js";
import { isStateInUrl, loadState, saveState } from "./model/url-state.js";
import { buildWorkspace, type Workspace } from "./model/workspace.js";
import { downloadPicture } from "./picture/export-svg.js";

/** The user's actions. Each changes the state, saves it in the URL and renders the page from it. */
export class App {
  readonly history: StateHistory;
  private readonly view = new GraphView((edge) => this.deleteEdge(edge));
  private workspace: Workspace | undefined;
  /** The number of deletions in the last graph that was shown. */
  private lastDeletionCount = 0;

  constructor(private readonly initialState: State) {
    this.history = new StateHistory(initialState);
    this.history.amend(this.restoreState());
    this.render();
  }

  /** Follows Back, Forward, or a link that is opened in this tab. */
  handleNavigation(): void {
    this.history.commit(this.restoreState());
    this.render();
  }

  editSource(source: string): void {
    if (source === this.history.state.source) return;
    const previousCount = this.lastDeletionCount;
    this.history.commit({ source }, true);
    this.update();
    if (previousCount === 0 || this.lastDeletionCount > 0) return;
    const deletions = formatCount(previousCount, "deletion");
    elements.notice.textContent = `The graph has changed. Undo restores it, with its ${deletions}.`;
  }

  /** Also adds an entry to the session history, so that Back restores the text after a reload. */
  replaceSource(source: string): void {
    this.history.commit({ source });
    this.update(true);
  }

  changeSettings(change: Partial<Pick<State, "functionName" | "enabledSwitches">>): void {
    this.history.amend(change);
    this.update();
  }

  resetDeletions(): void {
    this.history.commit(this.createDeletionChange(() => []));
    this.update();
  }

  undo(): void {
    // A reload empties the undo stack, but the deletions still have their order.
    this.history.undo(this.createDeletionChange((edges) => edges.slice(0, -1)));
    this.update();
  }

  redo(): void {
    this.history.redo();
    this.update();
  }

  async copyLink(): Promise<void> {
    this.update();
    if (!isStateInUrl()) {
      elements.notice.textContent =
        "The text is too long for a link. Keep only the function that you need.";
      return;
    }
    try {
      await navigator.clipboard.writeText(location.href);
      elements.notice.textContent = "The link is copied.";
    } catch {
      elements.notice.textContent =
        "The clipboard is not available. Copy the link from the address bar.";
    }
  }

  saveSvg(): void {
    downloadPicture(this.view.graphPane.picture!, `${this.workspace!.functionName}.svg`);
  }

  private deleteEdge(edge: Edge): void {
    if (this.workspace!.current!.session.getEdgeState(edge) !== "live") return;
    this.history.commit(this.createDeletionChange((edges) => [...edges, edge]));
    this.update();
  }

  private createDeletionChange(transform: (edges: Edge[]) => Edge[]): Partial<State> {
    if (!this.workspace?.current) return {};
    const { codec, session } = this.workspace.current;
    const edges = transform(session.deletedEdges);
    return { deletions: codec.writeDeletedEdges(this.history.state.deletions, edges) };
  }

  private restoreState(): State {
    elements.notice.textContent = "";
    try {
      return loadState() ?? this.initialState;
    } catch (error) {
      elements.notice.textContent = (error as Error).message;
      return this.initialState;
    }
  }

  private update(isNewHistoryEntry = false): void {
    elements.notice.textContent = "";
    this.render();
    saveState(this.history.state, isNewHistoryEntry);
  }

  private render(): void {
    this.workspace = buildWorkspace(this.history.state, this.workspace);
    const session = this.workspace.current?.session;
    if (session) this.lastDeletionCount = session.deletedEdges.length;
    renderControls(this.history, this.workspace);
    this.view.render(session, this.history.state.enabledSwitches);
  }
}
