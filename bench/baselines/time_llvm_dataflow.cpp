// Times liveness and pruned phi placement with LLVM's data structures.
//
//   clang++-22 -O2 -DNDEBUG $(llvm-config-22 --cxxflags) time_llvm_dataflow.cpp \
//     $(llvm-config-22 --ldflags --libs) -o time_llvm_dataflow
//   ./time_llvm_dataflow WORKLOAD.txt...
//
// A workload is whitespace-separated integers: the number of functions, then for each function
// "blockCount variableCount", then for each block three lists, each preceded by its length:
// successors, uses (variables read before any write in the block) and defs (variables written).
// Block 0 is the entry.
//
// Each line of standard input is a workload's index and a request, and gets one line of JSON. The
// name of an analysis requests the nanoseconds of a pass over the workload's functions.
// Reading the input and building the IR, with its predecessor lists, are not timed.
//
//   liveness  Postorder, gen and kill sets from the lists, and live-in and live-out sets of every
//             block, reachable or not, by a worklist on llvm::BitVector.
//   phis      What mem2reg does to place phis: the dominator tree, then for each variable its
//             live-in blocks and ForwardIDFCalculator. It skips the variables that mem2reg rewrites
//             directly: those with no upward-exposed use, or one defining block that dominates all
//             uses. Per-variable block lists are not timed, because mem2reg has them as use lists.
//   results   For each function, the hashes of its live-in sets, live-out sets and phis.
//   version   LLVM's version.
//
// Each hash is the sum modulo 2^32 of hashPair(block, variable) over all members of all sets.

#include "llvm/ADT/BitVector.h"
#include "llvm/Analysis/IteratedDominanceFrontier.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/CFG.h"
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

using IndexLists = std::vector<SmallVector<unsigned, 4>>;
using BlockList = SmallVector<BasicBlock *, 4>;

struct Input {
  Function *F;
  unsigned VariableCount;
  std::vector<BasicBlock *> Blocks;                // Indexed by BasicBlock::getNumber().
  IndexLists Successors, Predecessors, Uses, Defs; // Indexed by block.
  std::vector<BlockList> UseBlocks, DefBlocks;     // Indexed by variable.
};

struct Checksum {
  uint32_t Hash = 0;

  static uint32_t hashPair(uint32_t Block, uint32_t Variable) {
    uint32_t Mixed = ((Block + 1) * 0x9E3779B1u) ^ ((Variable + 1) * 0x85EBCA6Bu);
    return (Mixed ^ (Mixed >> 15)) * 0x2C1B3C6Du;
  }
  void addPair(unsigned Block, unsigned Variable) {
    Hash += hashPair(Block, Variable);
  }
  void addSets(ArrayRef<BitVector> Sets) {
    for (auto [Block, Set] : enumerate(Sets))
      for (unsigned Variable : Set.set_bits())
        addPair(Block, Variable);
  }
  void addPhis(ArrayRef<BlockList> Phis) {
    for (auto [Variable, Blocks] : enumerate(Phis))
      for (BasicBlock *Block : Blocks)
        addPair(Block->getNumber(), Variable);
  }
};

[[noreturn]] void exitWithError(const Twine &Message) {
  errs() << "time_llvm_dataflow: " << Message << "\n";
  std::exit(1);
}

unsigned readInteger(std::istream &Stream, StringRef Name, int64_t Limit = INT32_MAX) {
  int64_t Value;
  if (!(Stream >> Value))
    exitWithError("expected an integer for " + Name);
  if (Value < 0 || Value >= Limit)
    exitWithError(Name + " " + Twine(Value) + " is outside [0, " + Twine(Limit) + ")");
  return Value;
}

SmallVector<unsigned, 4> readList(std::istream &Stream, StringRef Name, unsigned Limit) {
  SmallVector<unsigned, 4> List;
  for (unsigned Length = readInteger(Stream, "list length"); Length > 0; --Length)
    List.push_back(readInteger(Stream, Name, Limit));
  return List;
}

void appendTerminator(Input &In, unsigned Block) {
  IRBuilder<> Builder(In.Blocks[Block]);
  ArrayRef<unsigned> Targets = In.Successors[Block];
  if (Targets.empty()) {
    Builder.CreateRetVoid();
  } else if (Targets.size() == 1) {
    Builder.CreateBr(In.Blocks[Targets[0]]);
  } else if (Targets.size() == 2) {
    Builder.CreateCondBr(In.F->getArg(0), In.Blocks[Targets[0]], In.Blocks[Targets[1]]);
  } else {
    SwitchInst *Switch = Builder.CreateSwitch(In.F->getArg(1), In.Blocks[Targets[0]]);
    for (unsigned Index = 1; Index < Targets.size(); ++Index)
      Switch->addCase(Builder.getInt32(Index), In.Blocks[Targets[Index]]);
  }
}

Input readFunction(std::istream &Stream, Module &M) {
  Input In;
  unsigned BlockCount = readInteger(Stream, "blockCount");
  if (BlockCount == 0)
    exitWithError("blockCount must be at least 1");
  In.VariableCount = readInteger(Stream, "variableCount");
  IRBuilder<> Types(M.getContext());
  In.F = Function::Create(
      FunctionType::get(Types.getVoidTy(), {Types.getInt1Ty(), Types.getInt32Ty()}, false),
      Function::ExternalLinkage, "", M);
  for (unsigned Block = 0; Block < BlockCount; ++Block)
    In.Blocks.push_back(BasicBlock::Create(M.getContext(), "", In.F));
  In.Predecessors.resize(BlockCount);
  In.UseBlocks.resize(In.VariableCount);
  In.DefBlocks.resize(In.VariableCount);

  for (unsigned Block = 0; Block < BlockCount; ++Block) {
    for (unsigned To : In.Successors.emplace_back(readList(Stream, "successor", BlockCount)))
      In.Predecessors[To].push_back(Block);
    for (unsigned Variable : In.Uses.emplace_back(readList(Stream, "use", In.VariableCount)))
      In.UseBlocks[Variable].push_back(In.Blocks[Block]);
    for (unsigned Variable : In.Defs.emplace_back(readList(Stream, "def", In.VariableCount)))
      In.DefBlocks[Variable].push_back(In.Blocks[Block]);
    appendTerminator(In, Block);
  }
  return In;
}

std::vector<BitVector> buildSets(const IndexLists &Lists, unsigned VariableCount) {
  std::vector<BitVector> Sets(Lists.size(), BitVector(VariableCount));
  for (auto [Set, List] : zip(Sets, Lists))
    for (unsigned Variable : List)
      Set.set(Variable);
  return Sets;
}

/// Returns the reachable blocks in postorder, then the unreachable blocks.
SmallVector<unsigned, 64> computePostorder(const Input &In) {
  SmallVector<unsigned, 64> Order;
  SmallVector<std::pair<unsigned, unsigned>, 32> Stack; // Block and next successor index.
  BitVector Visited(In.Blocks.size());
  for (int Root = 0; Root >= 0; Root = Visited.find_next_unset(Root)) {
    Visited.set(Root);
    Stack.emplace_back(Root, 0);
    while (!Stack.empty()) {
      auto &[Block, Index] = Stack.back();
      if (Index == In.Successors[Block].size()) {
        Order.push_back(Stack.pop_back_val().first);
      } else if (unsigned To = In.Successors[Block][Index++]; !Visited[To]) {
        Visited.set(To);
        Stack.emplace_back(To, 0);
      }
    }
  }
  return Order;
}

struct Liveness {
  std::vector<BitVector> LiveIn, LiveOut;
};

/// Sweeps the blocks in postorder, visiting only those with a successor whose live-in set changed.
Liveness computeLiveness(const Input &In) {
  std::vector<BitVector> Gen = buildSets(In.Uses, In.VariableCount);
  std::vector<BitVector> Kill = buildSets(In.Defs, In.VariableCount);
  std::vector<BitVector> LiveIn(In.Blocks.size(), BitVector(In.VariableCount)), LiveOut(LiveIn);
  SmallVector<unsigned, 64> Order = computePostorder(In);
  BitVector Pending(In.Blocks.size(), true), Updated(In.VariableCount);
  while (Pending.any()) {
    for (unsigned Block : Order) {
      if (!Pending[Block])
        continue;
      Pending.reset(Block);
      for (unsigned To : In.Successors[Block])
        LiveOut[Block] |= LiveIn[To];
      BitVector::apply([](auto Out, auto Killed, auto Used) { return (Out & ~Killed) | Used; },
                       Updated, LiveOut[Block], Kill[Block], Gen[Block]);
      if (Updated == LiveIn[Block])
        continue;
      LiveIn[Block].swap(Updated);
      for (unsigned From : In.Predecessors[Block])
        Pending.set(From);
    }
  }
  return {std::move(LiveIn), std::move(LiveOut)};
}

/// Returns the phi blocks of each variable, in no particular order.
std::vector<BlockList> placePhis(const Input &In) {
  std::vector<BlockList> Phis(In.VariableCount);
  DominatorTree Tree(*In.F);
  ForwardIDFCalculator Calculator(Tree);
  for (auto [Uses, Defs, PhiBlocks] : zip(In.UseBlocks, In.DefBlocks, Phis)) {
    BasicBlock *OnlyDef = Defs.size() == 1 ? Defs[0] : nullptr;
    if (all_of(Uses, [&](BasicBlock *Use) {
          return OnlyDef && Tree.properlyDominates(OnlyDef, Use);
        }))
      continue;
    SmallPtrSet<BasicBlock *, 32> DefSet(Defs.begin(), Defs.end()), LiveIn;
    SmallVector<BasicBlock *, 64> Worklist(Uses.begin(), Uses.end());
    while (!Worklist.empty()) {
      BasicBlock *Block = Worklist.pop_back_val();
      if (!LiveIn.insert(Block).second)
        continue;
      for (BasicBlock *From : predecessors(Block))
        if (!DefSet.contains(From))
          Worklist.push_back(From);
    }
    Calculator.setDefiningBlocks(DefSet);
    Calculator.setLiveInBlocks(LiveIn);
    Calculator.calculate(PhiBlocks);
  }
  return Phis;
}

/// Results are written here so that the optimiser keeps the work.
volatile uintptr_t Sink;

/// Short passes run consecutively, like blockflow's, so that none is cold after the idle wait.
int64_t measureBestNs(ArrayRef<Input> Inputs, function_ref<void(const Input &)> Run) {
  int64_t Best = INT64_MAX;
  for (int64_t Total = 0; Total < 5'000'000;) {
    auto Start = std::chrono::steady_clock::now();
    for (const Input &In : Inputs)
      Run(In);
    std::chrono::nanoseconds Elapsed = std::chrono::steady_clock::now() - Start;
    Best = std::min<int64_t>(Best, Elapsed.count());
    Total += Elapsed.count();
  }
  return Best;
}

json::Value computeHashes(const Input &In) {
  Checksum LiveIn, LiveOut, Phis;
  Liveness Result = computeLiveness(In);
  LiveIn.addSets(Result.LiveIn);
  LiveOut.addSets(Result.LiveOut);
  Phis.addPhis(placePhis(In));
  return json::Array{LiveIn.Hash, LiveOut.Hash, Phis.Hash};
}

json::Value handleRequest(ArrayRef<Input> Inputs, StringRef Request) {
  if (Request == "version")
    return LLVM_VERSION_STRING;
  if (Request == "results")
    return json::Array(map_range(Inputs, computeHashes));
  if (Request == "liveness")
    return measureBestNs(Inputs, [](const Input &In) {
      Sink = reinterpret_cast<uintptr_t>(computeLiveness(In).LiveIn.data());
    });
  if (Request == "phis")
    return measureBestNs(Inputs, [](const Input &In) {
      Sink = reinterpret_cast<uintptr_t>(placePhis(In).data());
    });
  exitWithError("unknown request: " + Request);
}

} // namespace

int main(int Argc, char **Argv) {
  LLVMContext Context;
  Module M("functions", Context);
  std::vector<std::vector<Input>> Workloads(Argc - 1);
  for (int I = 1; I < Argc; ++I) {
    std::ifstream Stream(Argv[I]);
    if (!Stream)
      exitWithError(Twine("cannot open ") + Argv[I]);
    for (unsigned Count = readInteger(Stream, "function count"); Count > 0; --Count)
      Workloads[I - 1].push_back(readFunction(Stream, M));
  }

  size_t Index;
  std::string Request;
  while (std::cin >> Index >> Request) {
    outs() << handleRequest(Workloads.at(Index), Request) << "\n";
    outs().flush();
  }
}
