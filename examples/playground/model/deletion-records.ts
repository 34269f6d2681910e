// Deletions are stored by the shape of their graph, so that they survive any edit that keeps it.
// A graph has two fingerprints: one over block names, which survives reordered lines, and one over
// block indices, which survives renamed or renumbered blocks.

import type { Block, Edge, FunctionModel } from "./function-model.js";

export interface DeletionRecord {
  functionName: string;
  /** For each fingerprint, the deleted edges as indices into its `sortedEdges`. */
  edgesByFingerprint: Record<string, number[]>;
}

interface CanonicalForm {
  fingerprint: string;
  sortedEdges: Edge[];
}

/** Reads and replaces one function's deletions in a list of records. */
export class DeletionRecordCodec {
  private readonly forms: CanonicalForm[];

  /** `functionNames` are those of the whole source text. */
  constructor(
    model: FunctionModel,
    private readonly functionName: string,
    private readonly functionNames: { has(name: string): boolean },
  ) {
    this.forms = [
      createCanonicalForm(model, (block) => block),
      createCanonicalForm(model, (block) => model.cfg.indexOf(block)),
    ];
  }

  readDeletedEdges(records: DeletionRecord[]): Edge[] {
    const record = this.findRecord(records);
    for (const { fingerprint, sortedEdges } of this.forms) {
      const indices = record?.edgesByFingerprint[fingerprint];
      // A link can be edited, so its indices may repeat or be out of range.
      if (indices) return [...new Set(indices)].flatMap((index) => sortedEdges[index] ?? []);
    }
    return [];
  }

  /** Returns a copy of `records` in which this function's deletions are `deletedEdges`. */
  writeDeletedEdges(records: DeletionRecord[], deletedEdges: Edge[]): DeletionRecord[] {
    const previous = this.findRecord(records);
    const otherRecords = records.filter((record) => record !== previous);
    if (deletedEdges.length === 0) return otherRecords;
    const entries = this.forms.map(({ fingerprint, sortedEdges }) => [
      fingerprint,
      deletedEdges.map((edge) => sortedEdges.indexOf(edge)),
    ]);
    const edgesByFingerprint = Object.fromEntries(entries);
    return [...otherRecords, { functionName: this.functionName, edgesByFingerprint }];
  }

  /** The record with this shape and name, or else with this shape and a name that no longer exists. */
  private findRecord(records: DeletionRecord[]): DeletionRecord | undefined {
    const candidates = records.filter(({ edgesByFingerprint }) =>
      this.forms.some(({ fingerprint }) => fingerprint in edgesByFingerprint),
    );
    return (
      candidates.find(({ functionName }) => functionName === this.functionName) ??
      candidates.find(({ functionName }) => !this.functionNames.has(functionName))
    );
  }
}

function createCanonicalForm(
  { cfg, edges }: FunctionModel,
  getBlockKey: (block: Block) => string | number,
): CanonicalForm {
  const keyedEdges = edges
    .map((edge) => ({
      edge,
      key: JSON.stringify([getBlockKey(edge.from), getBlockKey(edge.to), edge.kind]),
    }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  return {
    fingerprint: hashText([getBlockKey(cfg.entry), ...keyedEdges.map(({ key }) => key)].join()),
    sortedEdges: keyedEdges.map(({ edge }) => edge),
  };
}

/** 32-bit FNV-1a. The browser's own digests are asynchronous, and need a secure context. */
function hashText(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}
