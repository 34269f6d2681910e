import { createEncodingError, getLineNumber } from "../format-error.js";
import type { SourceFragment } from "../stream/source-fragment.js";
import {
  ATTRIBUTE_NAMES,
  type Attributes,
  DotGraph,
  mergeAttributes,
  NO_ATTRIBUTES,
} from "./graph.js";
import { DotLexer } from "./lexer.js";
import { Subgraph, type SubgraphBody } from "./subgraph.js";

const MAX_NESTING_DEPTH = 100_000;
/** `{a b …} -> {c d …}` creates quadratically many edges, so the text's length is no bound. */
const MAX_EDGE_COUNT = 10_000_000;
/** GCC does not escape the quotes in the name of a C++ literal operator. */
const UNESCAPED_LITERAL_OPERATOR = /operator""(?= ?\w[^"\n]*(?:" \{| \(\)";))/g;

/** One side of an arrow: a list of nodes, or a subgraph. */
type Operand = number[] | Subgraph;

/** An entry of the parser's stack: a graph or subgraph whose closing brace is still to come. */
interface Scope {
  subgraph: Subgraph;
  body: SubgraphBody;
  /** The defaults in effect, including the inherited ones. */
  nodeDefaults: Attributes;
  edgeDefaults: Attributes;
  /** The operands so far of the current statement. */
  operands: Operand[];
}

/** Parses a fragment that contains one graph, as Graphviz does. It does not recurse. */
export function parseDot(fragment: SourceFragment): DotGraph {
  const text = fragment.text.replace(UNESCAPED_LITERAL_OPERATOR, 'operator\\"\\"');
  return new DotParser({ ...fragment, text }).parseBody();
}

class DotParser {
  private readonly fragment: SourceFragment;
  private readonly lexer: DotLexer;
  private readonly graph: DotGraph;
  private readonly enclosingScopes: Scope[] = [];
  private scope: Scope = {
    subgraph: new Subgraph(),
    body: [],
    nodeDefaults: NO_ATTRIBUTES,
    edgeDefaults: NO_ATTRIBUTES,
    operands: [],
  };
  private edgeCount = 0;

  constructor(fragment: SourceFragment) {
    this.fragment = fragment;
    this.lexer = new DotLexer(fragment);
    this.graph = this.parseHeader();
  }

  parseBody(): DotGraph {
    const { lexer, graph } = this;
    for (;;) {
      if (lexer.isAtId()) this.parseNodeListOrAssignment();
      else if (lexer.type === "subgraph" || lexer.type === "{") this.openSubgraph();
      // An operand is pending only after an arrow, which requires another operand.
      else if (this.scope.operands.length > 0) throw lexer.createSyntaxError();
      else if (lexer.accept(";")) continue;
      else if (!lexer.accept("}")) this.parseAttributeStatement();
      else if (this.enclosingScopes.length > 0) this.closeSubgraph();
      else break;
    }
    lexer.expect("end");
    graph.title = graph.attributes.label ?? graph.title;
    return graph;
  }

  private parseHeader(): DotGraph {
    const { lexer } = this;
    const isStrict = lexer.accept("strict");
    if (lexer.type === "graph") {
      throw lexer.createError(`A control-flow graph is directed: write "digraph", not "graph".`);
    }
    const line = getLineNumber(this.fragment, lexer.offset);
    lexer.expect("digraph");
    const id = lexer.isAtId() ? lexer.parseId() : undefined;
    lexer.expect("{");
    return new DotGraph(id, line, isStrict);
  }

  private openSubgraph(): void {
    const { lexer, scope } = this;
    if (this.enclosingScopes.push(scope) > MAX_NESTING_DEPTH) {
      throw lexer.createError("Subgraphs are nested more than 100,000 levels deep.");
    }
    const isNamed = lexer.accept("subgraph") && lexer.isAtId();
    const subgraph = isNamed ? scope.subgraph.getChild(lexer.parseId()) : new Subgraph();
    lexer.expect("{");
    this.scope = {
      subgraph,
      body: [],
      nodeDefaults: mergeAttributes(scope.nodeDefaults, subgraph.nodeDefaults),
      edgeDefaults: mergeAttributes(scope.edgeDefaults, subgraph.edgeDefaults),
      operands: [],
    };
  }

  private closeSubgraph(): void {
    const { subgraph, body } = this.scope;
    this.scope = this.enclosingScopes.pop()!;
    if (body.length > 0) {
      subgraph.addBody(body);
      if (this.enclosingScopes.length > 0) this.scope.body.push(body);
    }
    this.finishOperand(subgraph);
  }

  private parseNodeListOrAssignment(): void {
    const { lexer } = this;
    let { offset } = lexer;
    const id = lexer.parseId();
    if (lexer.type === "=" && this.scope.operands.length === 0) {
      const attributes = {};
      this.parseAttributeValue(id, attributes);
      return this.setGraphAttributes(attributes);
    }
    const nodes = [this.parseNode(id, offset)];
    while (lexer.accept(",")) {
      offset = lexer.offset;
      nodes.push(this.parseNode(lexer.parseId(), offset));
    }
    this.finishOperand(nodes);
  }

  /** Registers the node `id`, which was at `offset`, and skips its port and compass point. */
  private parseNode(id: string, offset: number): number {
    const { lexer } = this;
    const nodeCount = this.graph.nodeIds.length;
    const node = this.graph.registerNode(id, this.scope.nodeDefaults);
    if (node === nodeCount && id.includes("\uFFFD")) {
      throw createEncodingError(getLineNumber(this.fragment, offset), id);
    }
    if (this.enclosingScopes.length > 0) this.scope.body.push(node);
    for (let part = 0; part < 2 && lexer.accept(":"); part++) lexer.skipId();
    return node;
  }

  /** Appends `operand` to the current statement, and ends the statement unless an arrow follows. */
  private finishOperand(operand: Operand): void {
    const { lexer, scope } = this;
    const { operands } = scope;
    operands.push(operand);
    if (lexer.accept("->")) return;
    if (lexer.type === "--") {
      throw lexer.createError(`The edges of a digraph are written "->", not "--".`);
    }
    const attributes = this.parseAttributeLists();
    for (let index = 1; index < operands.length; index++) {
      this.addEdges(operands[index - 1], operands[index], attributes);
    }
    if (operands.length === 1 && Array.isArray(operand)) {
      for (const node of operand) this.graph.declareNode(node, attributes);
    }
    scope.operands = [];
  }

  private addEdges(tail: Operand, head: Operand, attributes: Attributes): void {
    if (isEmptyOperand(tail) || isEmptyOperand(head)) return;
    const sources = collectEndpoints(tail);
    const targets = collectEndpoints(head);
    this.edgeCount += sources.length * targets.length;
    if (this.edgeCount > MAX_EDGE_COUNT) {
      throw this.lexer.createError("A DOT graph may have at most 10 million edges.");
    }
    for (const from of sources) {
      for (const to of targets)
        this.graph.registerEdge(from, to, this.scope.edgeDefaults, attributes);
    }
  }

  private parseAttributeStatement(): void {
    const { lexer, scope } = this;
    const { type } = lexer;
    if (type !== "graph" && type !== "node" && type !== "edge") throw lexer.createSyntaxError();
    lexer.advance();
    if (lexer.type !== "[") throw lexer.createSyntaxError();
    const attributes = this.parseAttributeLists();
    if (type === "graph") return this.setGraphAttributes(attributes);
    // A key identifies one edge, so it has no default.
    const defaults = attributes.key === undefined ? attributes : { ...attributes, key: undefined };
    const field = type === "node" ? "nodeDefaults" : "edgeDefaults";
    scope[field] = mergeAttributes(scope[field], defaults);
    scope.subgraph[field] = mergeAttributes(scope.subgraph[field], defaults);
  }

  private setGraphAttributes(attributes: Attributes): void {
    const { graph } = this;
    const depth = this.enclosingScopes.length;
    if (depth === 0) graph.attributes = mergeAttributes(graph.attributes, attributes);
    else if (depth === 1) graph.title ??= attributes.label;
  }

  /** Parses any number of `[name=value, …]`. */
  private parseAttributeLists(): Attributes {
    const { lexer } = this;
    if (lexer.type !== "[") return NO_ATTRIBUTES;
    const attributes = {};
    while (lexer.accept("[")) {
      while (!lexer.accept("]")) {
        this.parseAttributeValue(lexer.parseId(), attributes);
        if (!lexer.accept(",")) lexer.accept(";");
      }
    }
    return attributes;
  }

  /** Parses `=value`, and stores the value in `attributes` if `name` is in `ATTRIBUTE_NAMES`. */
  private parseAttributeValue(name: string, attributes: Attributes): void {
    const { lexer } = this;
    lexer.expect("=");
    const index = (ATTRIBUTE_NAMES as readonly string[]).indexOf(name);
    if (index < 0) return lexer.skipId();
    if (name === "label") attributes.isHtmlLabel = lexer.type === "html";
    attributes[ATTRIBUTE_NAMES[index]] = lexer.parseId();
  }
}

function isEmptyOperand(operand: Operand): boolean {
  return !Array.isArray(operand) && operand.isEmpty;
}

function collectEndpoints(operand: Operand): number[] {
  return Array.isArray(operand) ? operand : operand.collectNodes();
}
