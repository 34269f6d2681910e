import { fromCfg, writeDot } from "blockflow/formats";
import { elements, setEnabled } from "./elements.js";
import type { DeletionSession } from "./model/deletion-session.js";
import {
  type Block,
  type Edge,
  type FunctionModel,
  getFunctionModel,
} from "./model/function-model.js";
import type { SwitchName } from "./model/state.js";
import { Pane, type PaneCallbacks } from "./picture/pane.js";

/** The two pictures of a function: its control flow and its dominator tree. */
export class GraphView {
  readonly graphPane: Pane;
  private readonly treePane: Pane;
  private session: DeletionSession | undefined;
  private treeModel: FunctionModel | undefined;
  private enabledSwitches: SwitchName[] = [];
  private selectedBlock: Block | undefined;
  private hoveredBlock: Block | undefined;

  constructor(onDeleteEdge: (edge: Edge) => void) {
    const callbacks: PaneCallbacks = {
      onPicture: () => this.markPictures(),
      onSelectBlock: (block) => {
        this.selectedBlock = block;
        this.hoveredBlock = undefined;
        this.markDominators();
      },
      onHoverBlock: (block) => {
        if (block === this.hoveredBlock || !this.enabledSwitches.includes("dominators")) return;
        this.hoveredBlock = block;
        this.markDominators();
      },
    };
    this.graphPane = new Pane(elements.graph, elements.paneTemplate, {
      ...callbacks,
      onDeleteEdge,
    });
    this.treePane = new Pane(elements.tree, elements.paneTemplate, callbacks);
  }

  render(session: DeletionSession | undefined, enabledSwitches: SwitchName[]): void {
    if (session?.model !== this.session?.model) this.selectedBlock = this.hoveredBlock = undefined;
    this.session = session;
    this.enabledSwitches = enabledSwitches;
    elements.tree.hidden = !enabledSwitches.includes("dominators");

    if (session) {
      // Deletions and loops are marked afterwards, so that no block moves when they change.
      const instructions = enabledSwitches.includes("instructions");
      const dot = writeDot(session.model.graph, {
        instructions,
        loopFrames: false,
        heading: false,
      });
      this.graphPane.draw(session.model, dot);
    } else {
      this.graphPane.clear();
    }
    if (session && !elements.tree.hidden) {
      this.treeModel = getFunctionModel(fromCfg(session.buildDominatorTreeCfg()), this.treeModel);
      this.treePane.draw(this.treeModel, writeDot(this.treeModel.graph, { heading: false }));
    } else {
      this.treePane.clear();
    }
    this.markPictures();
  }

  private markPictures(): void {
    const { session } = this;
    const { picture } = this.graphPane;
    setEnabled(elements.saveSvg, picture !== undefined);
    this.markDominators();
    if (!session || !picture) return;
    const { cfg, edges } = session.model;
    picture.markBlocks(
      "dead",
      cfg.blocks.filter((block) => !session.live.isReachable(block)),
    );
    for (const [edge, element] of picture.elementByEdge) {
      element.dataset.state = session.getEdgeState(edge);
      element.ariaDescription = element.dataset.state;
    }
    const liveEdges = edges.filter((edge) => session.getEdgeState(edge) === "live");
    picture.shadeLoops(this.enabledSwitches.includes("loops") ? session.loops : [], liveEdges);
  }

  private markDominators(): void {
    const block = this.hoveredBlock ?? this.selectedBlock;
    const dominators = block === undefined ? [] : this.session!.collectDominators(block);
    for (const pane of [this.graphPane, this.treePane]) {
      pane.picture?.markBlocks("dominator", dominators);
    }
    elements.dominatorList.textContent =
      block === undefined ? "" : describeDominators(block, dominators);
  }
}

function describeDominators(block: Block, [self, ...strictDominators]: Block[]): string {
  if (self === undefined) return `${block} is unreachable, so it has no dominators.`;
  if (strictDominators.length === 0) return `${block} is the entry, and dominates every block.`;
  return `${block} is dominated by ${strictDominators.join(", ")}`;
}
