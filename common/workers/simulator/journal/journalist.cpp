#include "workers/simulator/journal/journalist.hpp"

#include "workers/simulator/journal/links.hpp"

namespace gpulab::simulator {

Journalist::Journalist(const Program& program, const Run& run)
    : program_(program), run_(run), flow_(run.plan, run.following) {}

Journal Journalist::finish() && {
  Journal journal;
  for (Diary& diary : diaries_) {
    std::move(diary).move_to(journal.moments, races_);
  }
  journal.links =
      links_behind(flow_.wanted_write(), flow_.log_of_wanted_write(), program_, run_.plan, races_);
  std::move(snapshots_).move_to(journal, flow_);
  return journal;
}

void Journalist::begin_launch(const Kernel& kernel, std::size_t step, Regions& regions) {
  kernel_ = &kernel;
  regions_ = &regions;
  now_.step = step;
  flow_.begin_launch(kernel, launch());
}

void Journalist::begin_group(uint group) {
  now_.group = group;
  now_.barriers = 0;
  flow_.begin_group();
  const auto items = static_cast<uint>(volume(launch().range.local));
  diary_of_.assign(items, nullptr);
  followed_lanes_.assign(groups_for(items, warp_size), 0);
  bool whole = false;
  for (const Followed& wish : run_.following.items) {
    if (wish.step != now_.step || wish.group != group) {
      continue;
    }
    whole = whole || wish.item == every_item;
    for (uint item = 0; item < items; ++item) {
      if ((wish.item == every_item || wish.item == item) && diary_of_[item] == nullptr) {
        diary_of_[item] = &diaries_.emplace_back(wish.most_moments, kernel_->loops.size());
        followed_lanes_[item / warp_size] |= lane_bits[item % warp_size];
      }
    }
  }
  snapshots_.begin_group(whole);
}

Doer Journalist::doer(uint item, uint site) const {
  Doer by = now_;
  by.item = item;
  // Parameters are stored on no line, and the first site is the kernel itself.
  by.line = kernel_->sites[kernel_->sites[site].line == 0 ? 0 : site].line;
  return by;
}

void Journalist::tell(const Warp& warp, Moment moment, const Access* access) {
  Diary& diary = *diary_of_[moment.by.item];
  for (uint loop = kernel_->blocks[warp.block].loop; loop != none;
       loop = kernel_->loops[loop].parent) {
    moment.rounds.insert(moment.rounds.begin(),
                         {loop, kernel_->loops[loop].line, diary.rounds[loop]});
  }
  if (access == nullptr) {
    diary.add(std::move(moment));
  } else {
    diary.add(std::move(moment), access->region.object->variable.name, access->offset);
  }
}

void Journalist::tell_all(const Warp& warp, LaneMask lanes, uint site, Moment moment) {
  for (const unsigned lane : followed(warp, lanes)) {
    moment.by = doer(warp.first_item + lane, site);
    tell(warp, moment);
  }
}

void Journalist::ran(Warp& warp, const Op& op, LaneMask lanes) {
  const auto for_each_lane = [&](auto handle) {
    for (const unsigned lane : Lanes{lanes}) {
      (this->*handle)(warp, op, lane);
    }
  };
  const auto pass = [&](const char* name) {
    tell_all(warp, lanes, op.site, {.kind = Moment::Kind::passes, .name = name});
  };
  switch (op.opcode) {
    case Opcode::assigned:
      return assigned(warp, op, lanes);
    case Opcode::load:
      return for_each_lane(&Journalist::loaded);
    case Opcode::store:
      return for_each_lane(&Journalist::stored);
    case Opcode::copy:
    case Opcode::fill:
      return for_each_lane(&Journalist::copied_or_filled);
    case Opcode::atomic:
      return for_each_lane(&Journalist::updated);
    case Opcode::async_copy:
      pass("starts an async copy");
      break;
    case Opcode::image_read:
      return for_each_lane(&Journalist::read_pixels);
    case Opcode::image_write:
      return for_each_lane(&Journalist::wrote_pixel);
    case Opcode::print:
      pass("prints");
      break;
    default:
      break;
  }
  if (op.results > 0) {
    flow_.compute(warp, op, lanes);
  }
}

void Journalist::assigned(Warp& warp, const Op& op, LaneMask lanes) {
  const PrivateVariable& variable = kernel_->variables[op.detail];
  const uint bytes = variable.shape.type ? bytes_in(variable.shape.type->scalar) : 4;
  for (const unsigned lane : followed(warp, lanes)) {
    const Flaw flaw = gather(warp, op, 0, op.arguments, bytes, lane);
    const bool is_result = variable.name == result_name;
    tell(warp, {.kind = is_result ? Moment::Kind::returns : Moment::Kind::sets,
                .by = doer(warp.first_item + lane, op.site),
                .name = is_result ? "" : variable.name,
                .value = value_text(*kernel_, variable.shape, gathered_),
                .function = variable.function == launch().kernel ? "" : variable.function,
                .flaw = flaw});
  }
}

void Journalist::leave_block(Warp& warp) {
  const Block& block = kernel_->blocks[warp.block];
  const auto tell_exit = [&](Moment::Kind kind, const char* name) {
    tell_all(warp, warp.active, block.last.site, {.kind = kind, .name = name});
  };
  switch (block.exit) {
    case Block::Exit::barrier:
      return tell_exit(Moment::Kind::waits, "barrier");
    case Block::Exit::wait:
      return tell_exit(Moment::Kind::waits, "wait_group_events");
    case Block::Exit::choose:
      return tell_exit(Moment::Kind::passes, "picks a case");
    case Block::Exit::finish:
      return tell_exit(Moment::Kind::ends, "");
    default:
      break;
  }
}

void Journalist::take_edge(Warp& warp, const Edge& edge, LaneMask lanes) {
  const Block& block = kernel_->blocks[warp.block];
  if (block.exit == Block::Exit::branch && edge.answer != Edge::Answer::open) {
    tell_all(warp, lanes, block.last.site,
             {.kind = Moment::Kind::tests,
              .value = edge.answer == Edge::Answer::yes ? "true" : "false"});
  }
  for (const unsigned lane : followed(warp, edge.loop == none ? 0 : lanes)) {
    Diary& diary = *diary_of_[warp.first_item + lane];
    uint& round = diary.rounds[edge.loop];
    round = edge.repeats ? round + 1 : 1;
  }
  for (const Op& move : edge.moves) {
    flow_.compute(warp, move, lanes);
  }
}

void Journalist::pass_barrier(uint site) {
  snapshots_.take({now_.step, now_.group, kernel_->sites[site].line}, *kernel_, launch(), flow_);
  ++now_.barriers;
}

void Journalist::end_group() {
  snapshots_.take({now_.step, now_.group}, *kernel_, launch(), flow_);
}

void Journalist::end_launch(Outcome& outcome) {
  for (const Trace& trace : std::exchange(outcome.traces, {})) {
    races_.add(trace);
  }
}

void Journalist::scanned_on_host(std::size_t step, const Bytes& sums) {
  flow_.scan_on_host(step, sums);
}

}  // namespace gpulab::simulator
