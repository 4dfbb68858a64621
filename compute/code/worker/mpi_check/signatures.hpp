// Two sides of a message agree if they list the same basic items, however their types group them.
#pragma once

#include <algorithm>
#include <vector>

#include "compute/code/worker/mpi_check/notes.hpp"

namespace speedlab::mpi_check {

inline std::int64_t size_of(MPI_Datatype type) {
  MPI_Count size = 0;
  PMPI_Type_size_x(type, &size);
  return size;
}

/// How a type was made, and how many arguments of each sort that took.
struct Making {
  explicit Making(MPI_Datatype type) {
    PMPI_Type_get_envelope(type, &integers, &addresses, &types, &combiner);
  }

  int integers = 0;
  int addresses = 0;
  int types = 0;
  int combiner = 0;
};

inline bool is_derived(MPI_Datatype type) { return Making(type).types > 0; }

inline bool is_among(MPI_Datatype type, std::initializer_list<MPI_Datatype> types) {
  return std::find(types.begin(), types.end(), type) != types.end();
}

/// Equal for two names of one representation, such as MPI_INT and MPI_INT32_T.
inline std::uint64_t code_of(MPI_Datatype basic) {
  const std::uint64_t size = size_of(basic);
  if (size == 1) return 1;
  if (is_among(basic, {MPI_FLOAT, MPI_DOUBLE, MPI_LONG_DOUBLE})) return 100 + size;
  if (is_among(basic, {MPI_UNSIGNED_SHORT, MPI_UNSIGNED, MPI_UNSIGNED_LONG, MPI_UNSIGNED_LONG_LONG,
                       MPI_UINT16_T, MPI_UINT32_T, MPI_UINT64_T})) {
    return 200 + size;
  }
  return 300 + size;
}

/// The basic items of one value of a type.
class Items {
 public:
  explicit Items(MPI_Datatype type) : bytes_(size_of(type)) { add(type, 1); }

  /// Of as many values as fill so many bytes, of which the last may be incomplete.
  [[nodiscard]] Signature signature(std::int64_t bytes) const {
    Signature whole{bytes, 0, 0, {}, true};
    if (is_opaque_ || runs_.empty()) return whole;
    Hash value;
    for (const Run& run : runs_) value.append({code_of(run.type), base, 1}, run.count);
    Hash all;
    all.append(value, bytes / bytes_);
    std::int64_t rest = bytes % bytes_;
    for (const Run& run : runs_) {
      const std::int64_t count = std::min(run.count, rest / size_of(run.type));
      all.append({code_of(run.type), base, 1}, count);
      rest = count < run.count ? 0 : rest - count * size_of(run.type);
    }
    whole.items = std::max<std::int64_t>(all.items, bytes > 0 ? 1 : 0);
    whole.hash = all.sum;
    if (runs_.size() == 1) {
      char name[MPI_MAX_OBJECT_NAME];
      int length = 0;
      PMPI_Type_get_name(runs_[0].type, name, &length);
      copy_text(whole.item_name, name);
    }
    return whole;
  }

 private:
  static constexpr std::uint64_t base = 0x9E3779B97F4A7C15;
  static constexpr std::size_t most_runs = 4096;

  struct Run {
    MPI_Datatype type;
    std::int64_t count;
  };

  /// A polynomial in `base`, so that repeats can be added by doubling.
  struct Hash {
    std::uint64_t sum = 0;
    std::uint64_t power = 1;
    std::int64_t items = 0;

    [[nodiscard]] Hash then(const Hash& later) const {
      return {sum * later.power + later.sum, power * later.power, items + later.items};
    }

    void append(Hash part, std::int64_t times) {
      for (; times > 0; times /= 2, part = part.then(part)) {
        if (times % 2 == 1) *this = then(part);
      }
    }
  };

  void add(MPI_Datatype type, std::int64_t times) {
    if (times == 0 || size_of(type) == 0) return;
    const Making making(type);
    if (making.types == 0) {
      add_named(type, times);
      return;
    }
    std::vector<int> integers(making.integers + 1);
    std::vector<MPI_Aint> addresses(making.addresses + 1);
    std::vector<MPI_Datatype> parts(making.types);
    PMPI_Type_get_contents(type, making.integers, making.addresses, making.types, integers.data(),
                           addresses.data(), parts.data());
    if (making.combiner == MPI_COMBINER_STRUCT) {
      Items one;
      for (int part = 0; part < making.types; ++part) one.add(parts[part], integers[part + 1]);
      is_opaque_ = is_opaque_ || one.is_opaque_;
      repeat(one.runs_, times);
    } else {
      add(parts[0], times * (size_of(type) / size_of(parts[0])));
    }
    for (MPI_Datatype& part : parts) {
      if (is_derived(part)) PMPI_Type_free(&part);
    }
  }

  void add_named(MPI_Datatype type, std::int64_t times) {
    const std::pair<MPI_Datatype, MPI_Datatype> pairs[]{
        {MPI_2INT, MPI_INT},          {MPI_FLOAT_INT, MPI_FLOAT},
        {MPI_DOUBLE_INT, MPI_DOUBLE}, {MPI_LONG_INT, MPI_LONG},
        {MPI_SHORT_INT, MPI_SHORT},   {MPI_LONG_DOUBLE_INT, MPI_LONG_DOUBLE}};
    for (const auto& [pair, first] : pairs) {
      if (type != pair) continue;
      repeat({{first, 1}, {MPI_INT, 1}}, times);
      return;
    }
    if (type == MPI_BYTE || type == MPI_PACKED) is_opaque_ = true;
    repeat({{type, 1}}, times);
  }

  void repeat(const std::vector<Run>& runs, std::int64_t times) {
    const bool is_uniform = std::all_of(runs.begin(), runs.end(),
                                        [&](const Run& run) { return run.type == runs[0].type; });
    for (std::int64_t turn = 0; turn < (is_uniform ? 1 : times) && !is_opaque_; ++turn) {
      for (const Run& run : runs) {
        if (runs_.empty() || runs_.back().type != run.type) runs_.push_back({run.type, 0});
        runs_.back().count += run.count * (is_uniform ? times : 1);
      }
      is_opaque_ = runs_.size() > most_runs;
    }
  }

  Items() = default;

  std::int64_t bytes_ = 0;
  std::vector<Run> runs_;
  bool is_opaque_ = false;
};

inline bool agree(const Signature& one, const Signature& other) {
  return one.bytes == other.bytes && (one.items == 0 || other.items == 0 || one.hash == other.hash);
}

/// "3 MPI_INT", or "24 bytes of mixed types".
inline std::string amount_of(const Signature& signature) {
  const long long bytes = signature.bytes;
  if (signature.item_name[0] != '\0')
    return text("%lld %s", static_cast<long long>(signature.items), signature.item_name);
  return text("%lld byte%s%s", bytes, bytes == 1 ? "" : "s",
              signature.items > 0 ? " of mixed types" : "");
}

}  // namespace speedlab::mpi_check
