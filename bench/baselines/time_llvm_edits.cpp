// Times LLVM's incremental DominatorTree updates on edit traces.
//
//   clang++-22 -O2 -DNDEBUG $(llvm-config-22 --cxxflags) time_llvm_edits.cpp \
//     $(llvm-config-22 --ldflags --libs) -o time_llvm_edits
//   ./time_llvm_edits WORKLOAD.txt...
//
// A workload, which formatEditTraces in edit-traces.ts writes, is whitespace-separated integers:
// the number of graphs, then for each graph "blockCount edgeCount editCount", edgeCount pairs
// "from to" in successor order, and editCount edits. An edit is "kind primitiveCount", then
// "opcode from to newTo" for each primitive (unused operands are 0), then the query "target a b".
// edit-traces.ts defines the codes, the primitives and the checksum. Block 0 is the entry.
//
// LLVM's dominator templates run on a minimal graph type with block numbers, not on IR. Each line
// of standard input is a workload's index and a request, and gets one line of JSON:
//   version    LLVM's version;
//   checksum   the checksum of the queries, after comparing each final tree with a recomputed one;
//   edits      the nanoseconds of the edits, tree updates and queries on all graphs;
//   mutations  the nanoseconds of the edits alone, with no tree and no queries.

#include "llvm/ADT/GraphTraits.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/GenericDomTree.h"
#include "llvm/Support/GenericDomTreeConstruction.h"
#include "llvm/Support/JSON.h"

#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

using namespace llvm;

namespace {

struct Graph;

struct Block {
  Graph *Parent;
  unsigned Number;
  SmallVector<Block *, 2> Successors, Predecessors;

  Graph *getParent() const { return Parent; }
  void printAsOperand(raw_ostream &Out, bool) const { Out << Number; }
};

struct Graph {
  /// The capacity is reserved in advance, so pointers to blocks stay valid.
  std::vector<Block> Blocks;

  Block &front() { return Blocks.front(); }
  Block *addBlock() { return &Blocks.emplace_back(Block{this, unsigned(Blocks.size()), {}, {}}); }
};

template <typename Pointer, SmallVector<Block *, 2> Block::*Neighbours> struct BlockTraits {
  using NodeRef = Pointer;
  using ChildIteratorType = Block *const *;
  static ChildIteratorType child_begin(NodeRef B) { return (B->*Neighbours).begin(); }
  static ChildIteratorType child_end(NodeRef B) { return (B->*Neighbours).end(); }
  static unsigned getNumber(NodeRef B) { return B->Number; }
};

} // namespace

namespace llvm {
template <> struct GraphTraits<Block *> : BlockTraits<Block *, &Block::Successors> {};
template <> struct GraphTraits<const Block *> : BlockTraits<const Block *, &Block::Successors> {};
template <> struct GraphTraits<Inverse<Block *>> : BlockTraits<Block *, &Block::Predecessors> {};
template <> struct GraphTraits<Graph *> : GraphTraits<Block *> {
  using nodes_iterator = pointer_iterator<std::vector<Block>::iterator>;
  static nodes_iterator nodes_begin(Graph *G) { return nodes_iterator(G->Blocks.begin()); }
  static nodes_iterator nodes_end(Graph *G) { return nodes_iterator(G->Blocks.end()); }
  static Block *getEntryNode(Graph *G) { return &G->front(); }
  static unsigned getMaxNumber(Graph *G) { return G->Blocks.size(); }
  static unsigned getNumberEpoch(Graph *) { return 0; }
};
} // namespace llvm

namespace {

using Tree = DomTreeBase<Block>;

enum Opcode { AddBlock, AddEdge, RemoveEdge, RedirectEdge, SplitEdge, SplitBlock, OpcodeCount };
constexpr unsigned InsertPreheaderKind = 4;

struct Primitive {
  unsigned Code, From, To, NewTo;
};

struct Edit {
  unsigned Kind;
  SmallVector<Primitive, 1> Primitives;
  unsigned Target, A, B;
};

struct Trace {
  unsigned InitialBlockCount, FinalBlockCount;
  std::vector<std::pair<unsigned, unsigned>> Edges;
  std::vector<Edit> Edits;
};

[[noreturn]] void fail(const Twine &Message) {
  errs() << "time_llvm_edits: " << Message << "\n";
  std::exit(1);
}

std::vector<Trace> readTraces(const char *Path) {
  std::ifstream In(Path);
  if (!In)
    fail(Twine("cannot open ") + Path);
  auto readBelow = [&](int64_t Limit = INT32_MAX) {
    int64_t Value;
    if (!(In >> Value) || Value < 0 || Value >= Limit)
      fail("missing or out-of-range integer in the input");
    return static_cast<unsigned>(Value);
  };

  std::vector<Trace> Traces(readBelow());
  for (Trace &T : Traces) {
    unsigned Count = T.InitialBlockCount = readBelow();
    if (Count == 0)
      fail("blockCount is 0, but a graph needs an entry block");
    T.Edges.resize(readBelow());
    T.Edits.resize(readBelow());
    for (auto &Edge : T.Edges)
      Edge = {readBelow(Count), readBelow(Count)};
    for (Edit &E : T.Edits) {
      E.Kind = readBelow();
      E.Primitives.resize(readBelow());
      for (Primitive &P : E.Primitives) {
        P = {readBelow(OpcodeCount), readBelow(Count), readBelow(Count), readBelow(Count)};
        Count += P.Code == AddBlock || P.Code == SplitEdge || P.Code == SplitBlock;
      }
      for (unsigned *Operand : {&E.Target, &E.A, &E.B})
        *Operand = readBelow(Count);
    }
    T.FinalBlockCount = Count;
  }
  return Traces;
}

Block **findBlock(SmallVectorImpl<Block *> &Neighbours, Block *B) {
  Block **Position = find(Neighbours, B);
  if (Position == Neighbours.end())
    fail("a primitive names an edge that is not in the graph");
  return Position;
}

// In the following functions, a null DT means that only the graph is modified.
// LLVM expects no update for an edge that has a parallel edge.

void addEdge(Block *From, Block *To, Tree *DT) {
  bool IsParallel = is_contained(From->Successors, To);
  From->Successors.push_back(To);
  To->Predecessors.push_back(From);
  if (DT && !IsParallel)
    DT->insertEdge(From, To);
}

void removeEdge(Block *From, Block *To, Tree *DT) {
  From->Successors.erase(findBlock(From->Successors, To));
  To->Predecessors.erase(findBlock(To->Predecessors, From));
  if (DT && !is_contained(From->Successors, To))
    DT->deleteEdge(From, To);
}

/// Inserts before deleting, so that no block is disconnected temporarily.
void redirectEdge(Block *From, Block *To, Block *NewTo, Tree *DT) {
  addEdge(From, NewTo, DT);
  std::swap(*findBlock(From->Successors, To), From->Successors.back());
  From->Successors.pop_back();
  To->Predecessors.erase(findBlock(To->Predecessors, From));
  if (DT && !is_contained(From->Successors, To))
    DT->deleteEdge(From, To);
}

/// Updates the tree as SplitCriticalEdge does.
void splitEdge(Block *From, Block *To, Tree *DT) {
  Block *New = From->Parent->addBlock();
  redirectEdge(From, To, New, nullptr);
  addEdge(New, To, nullptr);
  if (DT && To != DT->getRoot())
    DT->splitBlock(New);
  else if (DT && DT->getNode(From))
    DT->addNewBlock(New, From);
}

/// Updates the tree as llvm::SplitBlock does.
void splitBlock(Block *Old, Tree *DT) {
  Block *New = Old->Parent->addBlock();
  std::swap(Old->Successors, New->Successors);
  for (Block *Successor : New->Successors)
    *findBlock(Successor->Predecessors, Old) = New;
  addEdge(Old, New, nullptr);
  if (auto *OldNode = DT ? DT->getNode(Old) : nullptr) {
    SmallVector<DomTreeNodeBase<Block> *, 8> Children(OldNode->children());
    auto *NewNode = DT->addNewBlock(New, Old);
    for (auto *Child : Children)
      DT->changeImmediateDominator(Child, NewNode);
  }
}

void applyEdit(Graph &G, const Edit &E, Tree *DT) {
  // A preheader takes one splitBlock update after all its primitives, as in SplitBlockPredecessors.
  bool IsPreheader = E.Kind == InsertPreheaderKind;
  Tree *Updated = IsPreheader ? nullptr : DT;
  for (const Primitive &P : E.Primitives) {
    Block *From = &G.Blocks[P.From], *To = &G.Blocks[P.To];
    switch (P.Code) {
    case AddBlock: G.addBlock(); break;
    case AddEdge: addEdge(From, To, Updated); break;
    case RemoveEdge: removeEdge(From, To, Updated); break;
    case RedirectEdge: redirectEdge(From, To, &G.Blocks[P.NewTo], Updated); break;
    case SplitEdge: splitEdge(From, To, Updated); break;
    case SplitBlock: splitBlock(From, Updated); break;
    }
  }
  if (DT && IsPreheader)
    DT->splitBlock(&G.Blocks.back());
}

uint32_t updateChecksum(uint32_t Checksum, Graph &G, const Edit &E, const Tree &DT) {
  auto *Target = DT.getNode(&G.Blocks[E.Target]);
  unsigned IdomCode = Target && Target->getIDom() ? Target->getIDom()->getBlock()->Number + 1 : 0;
  // In LLVM every block dominates an unreachable block. In the checksum none does.
  auto *B = DT.getNode(&G.Blocks[E.B]);
  bool Dominates = B && DT.dominates(DT.getNode(&G.Blocks[E.A]), B);
  return Checksum * 31 + 2 * IdomCode + Dominates;
}

int64_t measureNs(function_ref<void()> Work) {
  auto Start = std::chrono::steady_clock::now();
  Work();
  return std::chrono::nanoseconds(std::chrono::steady_clock::now() - Start).count();
}

struct PassResult {
  int64_t EditNs = 0;
  uint32_t Checksum = 0;
};

/// Builds every graph and tree, and then plays every trace.
PassResult runPass(ArrayRef<Trace> Traces, bool UpdateTrees, bool VerifyTrees) {
  std::vector<Graph> Graphs(Traces.size());
  std::vector<Tree> Trees(Traces.size());
  for (auto [T, G] : zip(Traces, Graphs)) {
    G.Blocks.reserve(T.FinalBlockCount);
    while (G.Blocks.size() < T.InitialBlockCount)
      G.addBlock();
    for (auto [From, To] : T.Edges)
      addEdge(&G.Blocks[From], &G.Blocks[To], nullptr);
  }

  PassResult Result;
  for (auto [G, DT] : zip(Graphs, Trees))
    DT.recalculate(G);
  Result.EditNs = measureNs([&] {
    for (auto [T, G, DT] : zip(Traces, Graphs, Trees)) {
      for (const Edit &E : T.Edits) {
        applyEdit(G, E, UpdateTrees ? &DT : nullptr);
        if (UpdateTrees)
          Result.Checksum = updateChecksum(Result.Checksum, G, E, DT);
      }
    }
  });
  if (!VerifyTrees)
    return Result;
  for (auto [G, DT] : zip(Graphs, Trees)) {
    Tree Expected;
    Expected.recalculate(G);
    if (DT.compare(Expected))
      fail("the updated dominator tree differs from a recomputed one");
  }
  return Result;
}

json::Value handleRequest(ArrayRef<Trace> Traces, StringRef Request) {
  if (Request == "version")
    return LLVM_VERSION_STRING;
  if (Request == "checksum")
    return runPass(Traces, /*UpdateTrees=*/true, /*VerifyTrees=*/true).Checksum;
  if (Request != "edits" && Request != "mutations")
    fail("unknown request " + Request);
  // Short passes run consecutively, like blockflow's, so that none is cold after the idle wait.
  int64_t Best = INT64_MAX;
  for (int64_t Elapsed = 0; Elapsed < 5'000'000;) {
    Elapsed += measureNs([&] {
      Best = std::min(Best, runPass(Traces, Request == "edits", /*VerifyTrees=*/false).EditNs);
    });
  }
  return Best;
}

} // namespace

int main(int Argc, char **Argv) {
  std::vector<std::vector<Trace>> Workloads;
  for (int I = 1; I < Argc; ++I)
    Workloads.push_back(readTraces(Argv[I]));

  size_t Index;
  std::string Request;
  while (std::cin >> Index >> Request) {
    outs() << handleRequest(Workloads.at(Index), Request) << "\n";
    outs().flush();
  }
}
