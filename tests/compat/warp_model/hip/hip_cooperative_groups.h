// The model runs one block, so what spans a grid is declared and never defined.
#pragma once

namespace cooperative_groups {
struct launch_group {
  bool is_valid() const;
  unsigned grid_rank() const;
  unsigned num_grids() const;
  void sync() const { std::abort(); }
};
inline launch_group this_grid() { return {}; }
launch_group this_multi_grid();
}  // namespace cooperative_groups
