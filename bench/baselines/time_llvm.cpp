// Times LLVM's CFG analyses on graphs read from text files.
//
//   clang++-22 -O2 -DNDEBUG $(llvm-config-22 --cxxflags) time_llvm.cpp \
//     $(llvm-config-22 --ldflags --libs) -o time_llvm
//   ./time_llvm WORKLOAD.txt...
//
// Workloads and requests are those of time_deletions.jl; deletions are ignored. The name of an
// analysis requests the nanoseconds of a pass over the workload's graphs, and `results` the output
// of every analysis.

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/JSON.h"

#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <vector>

using namespace llvm;

namespace {

using Graph = std::vector<std::vector<unsigned>>;
using Workload = std::vector<Function *>;

[[noreturn]] void exitWithError(const Twine &Message) {
  errs() << "time_llvm: " << Message << "\n";
  std::exit(1);
}

std::vector<Graph> readGraphs(const char *Path) {
  std::ifstream In(Path);
  if (!In)
    exitWithError(Twine("cannot open ") + Path);
  auto readInteger = [&](int64_t Limit = INT32_MAX) {
    int64_t Value;
    if (!(In >> Value) || Value < 0 || Value >= Limit)
      exitWithError("missing or out-of-range integer in the input");
    return static_cast<unsigned>(Value);
  };

  std::vector<Graph> Graphs(readInteger());
  for (Graph &G : Graphs) {
    unsigned BlockCount = readInteger(), EdgeCount = readInteger();
    unsigned DeletionCount = readInteger();
    G.resize(BlockCount);
    while (EdgeCount--) {
      unsigned From = readInteger(BlockCount);
      G[From].push_back(readInteger(BlockCount));
    }
    for (unsigned I = 0; I < 2 * DeletionCount; ++I)
      readInteger(BlockCount);
  }
  return Graphs;
}

/// A graph as an llvm::Function whose blocks contain only a terminator.
Function *buildFunction(const Graph &G, Module &M) {
  LLVMContext &Context = M.getContext();
  auto *Signature = FunctionType::get(
      Type::getVoidTy(Context), {Type::getInt1Ty(Context), Type::getInt32Ty(Context)}, false);
  Function *F = Function::Create(Signature, Function::ExternalLinkage, "", M);
  auto Blocks = map_to_vector(G, [&](auto &) { return BasicBlock::Create(Context, "", F); });

  for (auto [Block, Targets] : zip(Blocks, G)) {
    IRBuilder<> Builder(Block);
    if (Targets.empty()) {
      Builder.CreateRetVoid();
    } else if (Targets.size() == 1) {
      Builder.CreateBr(Blocks[Targets[0]]);
    } else if (Targets.size() == 2) {
      Builder.CreateCondBr(F->getArg(0), Blocks[Targets[0]], Blocks[Targets[1]]);
    } else {
      auto *Switch = Builder.CreateSwitch(F->getArg(1), Blocks[Targets[0]], Targets.size() - 1);
      for (unsigned I = 1; I < Targets.size(); ++I)
        Switch->addCase(Builder.getInt32(I), Blocks[Targets[I]]);
    }
  }
  return F;
}

/// Results are written here so that the optimiser keeps the work.
volatile uintptr_t Sink;

int64_t timePass(const Workload &Functions, StringRef Analysis) {
  auto timeAnalysis = [&](auto Analyse) {
    auto Start = std::chrono::steady_clock::now();
    for (Function *F : Functions)
      Analyse(*F);
    return std::chrono::nanoseconds(std::chrono::steady_clock::now() - Start).count();
  };

  if (Analysis == "reversePostorder")
    return timeAnalysis([](Function &F) {
      for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
        Sink = reinterpret_cast<uintptr_t>(Block);
    });
  if (Analysis == "components")
    return timeAnalysis([](Function &F) {
      for (auto It = scc_begin(&F); !It.isAtEnd(); ++It)
        Sink = It->size();
    });
  if (Analysis == "dominators")
    return timeAnalysis([](Function &F) { Sink = DominatorTree(F).root_size(); });
  if (Analysis == "postDominators")
    return timeAnalysis([](Function &F) { Sink = PostDominatorTree(F).root_size(); });
  if (Analysis == "loops")
    return timeAnalysis([](Function &F) {
      CycleInfo Cycles;
      Cycles.compute(F);
      Sink = Cycles.toplevel_cycles().empty();
    });
  exitWithError("unknown request: " + Analysis);
}

/// A block's index, or -1 for no block. Blocks are numbered in the order of their creation.
int64_t getBlockIndex(const BasicBlock *Block) { return Block ? int64_t(Block->getNumber()) : -1; }

int64_t getIdomIndex(const DomTreeNode *Node) {
  return Node && Node->getIDom() ? getBlockIndex(Node->getIDom()->getBlock()) : -1;
}

json::Value computeResults(Function &F) {
  json::Array Order, Idom, Ipdom, LoopDepth;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    Order.push_back(getBlockIndex(Block));
  int64_t Components = 0;
  for (auto It = scc_begin(&F); !It.isAtEnd(); ++It)
    ++Components;

  DominatorTree Dominators(F);
  PostDominatorTree PostDominators(F);
  CycleInfo Cycles;
  Cycles.compute(F);
  for (BasicBlock &Block : F) {
    Idom.push_back(getIdomIndex(Dominators.getNode(&Block)));
    Ipdom.push_back(getIdomIndex(PostDominators.getNode(&Block)));
    LoopDepth.push_back(Cycles.getCycleDepth(&Block));
  }
  return json::Object{{"order", std::move(Order)},
                      {"components", Components},
                      {"idom", std::move(Idom)},
                      {"ipdom", std::move(Ipdom)},
                      {"loopDepth", std::move(LoopDepth)}};
}

json::Value handleRequest(const Workload &Functions, StringRef Request) {
  if (Request == "version")
    return LLVM_VERSION_STRING;
  if (Request == "results")
    return json::Array(map_range(Functions, [](Function *F) { return computeResults(*F); }));
  // Short passes run consecutively, like blockflow's, so that none is cold after the idle wait.
  int64_t Best = INT64_MAX;
  for (int64_t Elapsed = 0; Elapsed < 5'000'000;) {
    int64_t Pass = timePass(Functions, Request);
    Best = std::min(Best, Pass);
    Elapsed += Pass;
  }
  return Best;
}

} // namespace

int main(int Argc, char **Argv) {
  LLVMContext Context;
  Module M("graphs", Context);
  std::vector<Workload> Workloads(Argc - 1);
  for (int I = 1; I < Argc; ++I)
    for (const Graph &G : readGraphs(Argv[I]))
      Workloads[I - 1].push_back(buildFunction(G, M));

  size_t Index;
  std::string Request;
  while (std::cin >> Index >> Request) {
    outs() << handleRequest(Workloads.at(Index), Request) << "\n";
    outs().flush();
  }
}
