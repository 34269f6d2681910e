import type { FunctionGraph } from "blockflow/formats";
import { DeletionRecordCodec } from "./deletion-records.js";
import { DeletionSession } from "./deletion-session.js";
import { getFunctionModel, readFunctions, validateGraphSize } from "./function-model.js";
import type { State } from "./state.js";

/** Everything that is derived from a `State`. */
export interface Workspace {
  source: string;
  graphByName: Map<string, FunctionGraph>;
  functionName?: string;
  /** Missing if the source is empty, or if there is an `error`. */
  current?: { session: DeletionSession; codec: DeletionRecordCodec };
  error?: string;
}

/** Reads and analyses `state`, and reuses the parts of `previous` that are still valid. */
export function buildWorkspace(state: State, previous?: Workspace): Workspace {
  const { source } = state;
  const workspace: Workspace = { source, graphByName: new Map() };
  try {
    const isParsed = source === previous?.source && previous.graphByName.size > 0;
    const graphByName = isParsed ? previous.graphByName : readFunctions(source);
    workspace.graphByName = graphByName;
    if (graphByName.size === 0) return workspace;

    const [firstName] = graphByName.keys();
    const functionName = graphByName.has(state.functionName) ? state.functionName : firstName;
    workspace.functionName = functionName;
    const graph = graphByName.get(functionName)!;
    validateGraphSize(graph);
    const model = getFunctionModel(graph, previous?.current?.session.model);
    const codec = new DeletionRecordCodec(model, functionName, graphByName);
    const session = new DeletionSession(model, codec.readDeletedEdges(state.deletions));
    workspace.current = { session, codec };
  } catch (error) {
    workspace.error = (error as Error).message;
  }
  return workspace;
}
