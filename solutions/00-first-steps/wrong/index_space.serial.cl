// Every work-item works out the ids of the whole launch, and stores them all.
uint as_number(uint3 id) {
  return id.x + 100 * id.y + 10000 * id.z;
}

kernel void index_space(global uint* global_ids, global uint* group_ids, global uint* local_ids) {
  const uint3 size = (uint3)(get_global_size(0), get_global_size(1), get_global_size(2));
  const uint3 group_size = (uint3)(get_local_size(0), get_local_size(1), get_local_size(2));
  const uint3 offset = (uint3)(get_global_offset(0), get_global_offset(1), get_global_offset(2));
  for (uint cell = 0; cell < size.x * size.y * size.z; ++cell) {  // draws: over-budget
    const uint3 place = (uint3)(cell % size.x, cell / size.x % size.y, cell / (size.x * size.y));
    global_ids[cell] = as_number(offset + place);
    group_ids[cell] = as_number(place / group_size);
    local_ids[cell] = as_number(place % group_size);
  }
}
