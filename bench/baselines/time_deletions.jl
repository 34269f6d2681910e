# Times Julia's own `CFGReachability` and `kill_edge!` (written against Julia 1.12).
#
#     julia --startup-file=no time_deletions.jl WORKLOAD.txt...
#
# A workload is whitespace-separated integers: the number of graphs, then for each graph
# `blockCount edgeCount deletionCount`, its edges as `from to` pairs in successor order, and its
# deletions as `from to` pairs. Blocks are numbered from 0 and block 0 is the entry.
#
# Each line of standard input is `WORKLOAD_INDEX REQUEST`, and its response is one line of JSON:
# `setUp` and `deletions` give the nanoseconds of one pass over that workload's graphs, `results`
# the number of blocks that became unreachable in each graph, and `version` Julia's version.

const CC = Core.Compiler
const Edge = Tuple{Int,Int}

struct Workload
    cfg::CC.CFG
    deletions::Vector{Edge}
end

"The block callback: counts the blocks reported dead."
mutable struct DeadCounter
    count::Int
end

function (counter::DeadCounter)(::Int)::Nothing
    counter.count += 1
    return nothing
end

function Workload(block_count::Int, edges::Vector{Edge}, deletions::Vector{Edge})
    blocks = [CC.BasicBlock(CC.StmtRange(block, block)) for block in 1:block_count]
    for (from, to) in edges
        push!(blocks[from].succs, to)
        push!(blocks[to].preds, from)
    end
    return Workload(CC.CFG(blocks, Int[]), deletions)
end

function read_workloads(path::String)::Vector{Workload}
    numbers = Int[parse(Int, token) for token in eachsplit(read(path, String))]
    read_integer()::Int = popfirst!(numbers)
    read_edges(count::Int)::Vector{Edge} =
        Edge[(read_integer() + 1, read_integer() + 1) for _ in 1:count]
    return map(1:read_integer()) do _
        block_count, edge_count, deletion_count = read_integer(), read_integer(), read_integer()
        Workload(block_count, read_edges(edge_count), read_edges(deletion_count))
    end
end

"One timed pass over fresh copies of all the graphs."
function time_pass(
    workloads::Vector{Workload}; collect_first::Bool=true
)::@NamedTuple{build::Int, deletion::Int, dead::Int}
    cfgs = CC.CFG[CC.copy(workload.cfg) for workload in workloads]
    states = Vector{CC.CFGReachability}(undef, length(cfgs))
    dead = DeadCounter(0)

    # Collect first, so that the timed code is not charged for the garbage of the copies above.
    collect_first && GC.gc(false)
    start_time = time_ns()
    for (i, cfg) in enumerate(cfgs)
        states[i] = CC.CFGReachability(cfg, CC.construct_domtree(cfg.blocks))
    end
    build_end_time = time_ns()
    for (state, cfg, workload) in zip(states, cfgs, workloads), (from, to) in workload.deletions
        CC.kill_edge!(state, cfg, from, to, nothing, dead)
    end
    deletion_end_time = time_ns()

    return (
        build=Int(build_end_time - start_time),
        deletion=Int(deletion_end_time - build_end_time),
        dead=dead.count,
    )
end

"Runs short passes consecutively, like blockflow's, so that none is cold after the idle wait."
function time_best_pass(workloads::Vector{Workload}, phase::Symbol)::Int
    deadline = time() + 0.01
    best = time_pass(workloads)[phase]
    while time() < deadline
        best = min(best, time_pass(workloads)[phase])
    end
    return best
end

function handle_request(workloads::Vector{Workload}, request::AbstractString)::String
    request == "setUp" && return string(time_best_pass(workloads, :build))
    request == "deletions" && return string(time_best_pass(workloads, :deletion))
    request == "version" && return "\"$VERSION\""
    request == "results" || error("unknown request: $request")
    return string(Int[time_pass([workload]; collect_first=false).dead for workload in workloads])
end

function main(paths::Vector{String})::Nothing
    groups = map(read_workloads, paths)
    for line in eachline(stdin)
        index, request = split(line)
        println(handle_request(groups[parse(Int, index) + 1], request))
        flush(stdout)
    end
    return nothing
end

main(ARGS)
