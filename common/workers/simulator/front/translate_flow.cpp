#include "workers/simulator/front/issued.hpp"
#include "workers/simulator/front/lower.hpp"
#include "workers/simulator/front/translator.hpp"
#include "workers/simulator/front/unrolling.hpp"

namespace gpulab::simulator {

Translator::Translator(llvm::Function& kernel, std::vector<Feature>& features, bool with_notes)
    : original_(kernel),
      kernel_(lower(kernel, with_notes)),
      layout_(kernel.getParent()->getDataLayout()),
      features_(features),
      flow_(kernel_),
      sites_(kernel_, flow_) {}

Kernel Translator::translate() && {
  // 32 warps of this many registers take 256 MiB.
  constexpr std::size_t most_slots = 1U << 16U;
  code_.kernel.sites.push_back({line_of(original_)});
  add_object({});
  add_parameters();
  code_.kernel.blocks.resize(flow_.order().size());
  for (const llvm::BasicBlock* block : flow_.order()) {
    blocks_.try_emplace(block, blocks_.size());
    for (const llvm::PHINode& phi : block->phis()) {
      Values parts(width_of(phi.getType()));
      std::generate(parts.begin(), parts.end(),
                    [&] { return code_.merged(bits_in(phi.getType())); });
      values_[&phi] = std::move(parts);
    }
  }
  describe_loops();
  describe_branches();
  for (const llvm::BasicBlock* block : flow_.order()) {
    translate_block(*block);
  }
  for (const auto& [block, line, effort, amount] : issued_by(kernel_, flow_)) {
    code_.kernel.issued.push_back({blocks_[block], line, effort, amount});
  }
  for (Object& object : code_.kernel.objects) {
    object.written |= written_spaces_.at(static_cast<std::size_t>(object.variable.space));
  }

  Kernel kernel = std::move(code_).finish();
  if (kernel.slots.size() > most_slots || kernel.sites.size() >> site_bits != 0) {
    throw Refusal{{Feature::Kind::too_large, original_.getName().str(), line_of(original_)}};
  }
  for (Block& block : kernel.blocks) {
    const bool meets = block.exit == Block::Exit::barrier || block.exit == Block::Exit::wait;
    block.steps = (meets ? 20 : 3) + static_cast<uint>(block.ops.size());
    for (const Edge& edge : block.edges) {
      block.steps += 1 + static_cast<uint>(edge.moves.size());
    }
  }
  return kernel;
}

void Translator::describe_loops() {
  for (const llvm::Loop* loop : flow_.loops().getLoopsInPreorder()) {
    loops_.try_emplace(loop, loops_.size());
    const llvm::DebugLoc start = loop->getStartLoc();
    Loop described{.parent = loop->isOutermost() ? none : loops_[loop->getParentLoop()],
                   .line = start ? static_cast<int>(start.getLine()) : 0,
                   .is_unrolled = is_unrolled(*loop)};

    std::vector<const llvm::Instruction*> exits;
    for (const llvm::BasicBlock* block : loop->blocks()) {
      described.has_barrier = described.has_barrier || llvm::any_of(*block, is_meeting);
      if (loop->isLoopExiting(block)) {
        exits.push_back(block->getTerminator());
      }
    }
    const Instructions deciding = flow_.slice(exits, loop);
    for (const llvm::Instruction* step : deciding) {
      const Role role = role_of(*step);
      described.reads_memory = described.reads_memory || role != Role::other;
      described.polls = described.polls || role == Role::atomic || step->isVolatile();
    }
    for (const llvm::PHINode& phi : loop->getHeader()->phis()) {
      if (deciding.contains(&phi)) {
        llvm::append_range(described.deciders, values_[&phi]);
      }
    }
    if (described.has_barrier) {
      rounds_[loop] = code_.merged(32);
    }
    code_.kernel.loops.push_back(std::move(described));
  }
}

void Translator::describe_branches() {
  const Blocks before_stores = flow_.deciding(writes_shared_memory);
  const Blocks before_private_stores = flow_.deciding(
      [](const llvm::Instruction& step) { return written_through(step) != nullptr; });
  const Blocks before_barriers = flow_.deciding(is_meeting);
  std::vector<Block>& blocks = code_.kernel.blocks;
  for (const llvm::BasicBlock* block : flow_.order()) {
    Block& described = blocks[blocks_[block]];
    const llvm::Loop* loop = flow_.loops().getLoopFor(block);
    const llvm::BasicBlock* join = flow_.join_of(*block);
    described.loop = loop == nullptr ? none : loops_[loop];
    described.join = join == nullptr ? none : blocks_[join];
    described.guards_store = before_stores.contains(block);
    described.guards_private_store = before_private_stores.contains(block);
    if (before_barriers.contains(block)) {
      described.leads_to_barrier = true;
      blocks[blocks_[join == nullptr ? block : join]].leads_to_barrier = true;
      for (const llvm::BasicBlock* next : llvm::successors(block)) {
        blocks[blocks_[next]].leads_to_barrier = true;
      }
    }
  }
}

void Translator::translate_block(const llvm::BasicBlock& block) {
  std::vector<Site>& sites = code_.kernel.sites;
  code_.block = blocks_[&block];
  code_.kernel.blocks[code_.block].first_site = static_cast<uint>(sites.size());
  for (const llvm::Instruction& instruction : block) {
    if (llvm::isa<llvm::PHINode>(instruction)) {
      continue;
    }
    code_.site = static_cast<uint>(sites.size());
    sites.push_back(sites_.describe(instruction));
    if (is_meeting(instruction) || instruction.isTerminator()) {
      return translate_exit(instruction);
    }
    if (const llvm::Value* target = written_through(instruction)) {
      mark_written(*target);
    }
    Values results = translate_instruction(instruction);
    values_[&instruction] = std::move(results);
  }
}

void Translator::translate_exit(const llvm::Instruction& last) {
  const llvm::BasicBlock& from = *last.getParent();
  Block::Exit exit = Block::Exit::finish;
  Values arguments;
  if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&last)) {
    exit = role_of(last) == Role::barrier ? Block::Exit::barrier : Block::Exit::wait;
    for (const llvm::Value* argument : call->args()) {
      arguments.push_back(scalar_of(*argument));
    }
    arguments.push_back(rounds_of(flow_.loops().getLoopFor(&from)));
    add_edge(from, *from.getSingleSuccessor());
  } else if (const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&last)) {
    exit = Block::Exit::choose;
    const llvm::Value& value = *choice->getCondition();
    arguments = {code_.resize(scalar_of(value), bits_in(value.getType()), 64)};
    add_edge(from, *choice->getDefaultDest());
    for (const auto& option : choice->cases()) {
      add_edge(from, *option.getCaseSuccessor(), option.getCaseValue()->getZExtValue());
    }
  } else if (llvm::isa<llvm::BranchInst>(last)) {
    exit = last.getNumSuccessors() == 1 ? Block::Exit::jump : Block::Exit::branch;
    if (exit == Block::Exit::branch) {
      arguments = values_of(*last.getOperand(0));
    }
    for (const llvm::BasicBlock* next : llvm::successors(&from)) {
      add_edge(from, *next);
    }
  } else if (last.getNumSuccessors() > 0) {
    refuse();
  }
  Block& block = code_.kernel.blocks[code_.block];
  block.exit = exit;
  block.last = code_.make(Opcode::compute, {}, arguments);
}

Value Translator::rounds_of(const llvm::Loop* loop) {
  return loop == nullptr ? code_.constant(0, 32) : rounds_[loop];
}

void Translator::add_edge(const llvm::BasicBlock& from, const llvm::BasicBlock& to,
                          std::uint64_t value) {
  std::vector<std::pair<Value, Value>> moves;
  for (const llvm::PHINode& phi : to.phis()) {
    const Values sources = values_of(*phi.getIncomingValueForBlock(&from));
    for (std::size_t part = 0; part < sources.size(); ++part) {
      moves.emplace_back(values_[&phi][part], sources[part]);
    }
  }
  Edge edge{.target = blocks_[&to], .value = value, .answer = answer_of(to)};
  if (flow_.loops().isLoopHeader(&to)) {
    const llvm::Loop* loop = flow_.loops().getLoopFor(&to);
    edge.loop = loops_[loop];
    edge.repeats = loop->contains(&from);
    if (rounds_.contains(loop)) {
      // An inner loop counts on from a far-away number for each round of the outer.
      constexpr uint spread = 0x9E3779B1;
      moves.emplace_back(rounds_[loop],
                         edge.repeats
                             ? code_.apply(Operator::add, {rounds_[loop], code_.constant(1, 32)})
                             : code_.apply(Operator::multiply, {rounds_of(loop->getParentLoop()),
                                                                code_.constant(spread, 32)}));
    }
  }
  edge.moves = code_.moves(std::move(moves));
  code_.kernel.blocks[code_.block].edges.push_back(std::move(edge));
}

}  // namespace gpulab::simulator
