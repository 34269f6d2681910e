import type { DeletionRecord } from "./deletion-records.js";

export const SWITCH_NAMES = ["instructions", "dominators", "loops"] as const;
export type SwitchName = (typeof SWITCH_NAMES)[number];

/** Everything that survives a reload. The page is a function of it. */
export interface State {
  readonly source: string;
  /** If `source` has no function of this name, the first one is shown. */
  readonly functionName: string;
  readonly deletions: DeletionRecord[];
  readonly enabledSwitches: SwitchName[];
}

/** The current state, with undo and redo. Switches are not undone. */
export class StateHistory {
  private readonly undoStack: State[] = [];
  private redoStack: State[] = [];
  /** Whether the last change was typing. Consecutive typing is undone in one step. */
  isTyping = false;

  constructor(public state: State) {}

  get canUndo(): boolean {
    return this.undoStack.length > 0;
  }

  get canRedo(): boolean {
    return this.redoStack.length > 0;
  }

  /** Applies a change that is not an undo step. */
  amend(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
  }

  commit(change: Partial<State>, isTyping = false): void {
    if (!isTyping || !this.isTyping) this.undoStack.push(this.state);
    this.redoStack = [];
    this.isTyping = isTyping;
    this.amend(change);
  }

  /** Restores the previous state, or else applies `fallback`. Either can be redone. */
  undo(fallback?: Partial<State>): void {
    this.restore(this.undoStack.pop() ?? fallback, this.redoStack);
  }

  redo(): void {
    this.restore(this.redoStack.pop(), this.undoStack);
  }

  private restore(change: Partial<State> | undefined, oppositeStack: State[]): void {
    if (!change) return;
    oppositeStack.push(this.state);
    this.isTyping = false;
    this.amend({ ...change, enabledSwitches: this.state.enabledSwitches });
  }
}
