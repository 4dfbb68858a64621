// Thrust's random numbers, and shuffling. The engines and the uniform distributions give the real
// ones' numbers. Normal numbers and shuffles are as good, but differ.
#pragma once

#include "algorithms.h"

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace random {

template <class T, T Multiplier, T Increment, T Modulus>
class linear_congruential_engine {
  static_assert(sizeof(T) <= 4 || Modulus <= UINT32_MAX, "Products must fit in 64 bits.");

 public:
  using result_type = T;
  static constexpr T min = Increment == 0 ? 1 : 0;
  static constexpr T max = Modulus - 1;
  static constexpr T default_seed = 1;

  explicit linear_congruential_engine(T start = default_seed) { seed(start); }
  void seed(T start = default_seed) { state_ = wrap(start) == 0 ? min : wrap(start); }
  T operator()() { return state_ = wrap(std::uint64_t{Multiplier} * state_ + Increment); }

  /// It squares the step for each bit of `count`, since each thread often skips to its own place.
  void discard(unsigned long long count) {
    for (std::uint64_t times = Multiplier, add = Increment; count != 0; count /= 2) {
      if (count % 2 != 0) state_ = wrap(times * state_ + add);
      add = wrap(times * add + add);
      times = wrap(times * times);
    }
  }

  bool operator==(const linear_congruential_engine& other) const { return state_ == other.state_; }
  bool operator!=(const linear_congruential_engine& other) const { return state_ != other.state_; }

 private:
  static T wrap(std::uint64_t value) {
    if constexpr (Modulus != 0) value %= Modulus;
    return value;
  }

  T state_;
};

using minstd_rand0 = linear_congruential_engine<std::uint32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<std::uint32_t, 48271, 0, 2147483647>;
using default_random_engine = minstd_rand;

/// L'Ecuyer's sum of three Tausworthe generators.
class taus88 {
 public:
  using result_type = std::uint32_t;
  static constexpr result_type min = 0;
  static constexpr result_type max = UINT32_MAX;

  explicit taus88(result_type start = 341) { seed(start); }
  void seed(result_type start = 341) { a_ = b_ = c_ = start; }
  result_type operator()() {
    return step(a_, 31, 13, 12) ^ step(b_, 29, 2, 4) ^ step(c_, 28, 3, 17);
  }
  void discard(unsigned long long count) {
    for (; count != 0; --count) (*this)();
  }

 private:
  static result_type step(result_type& word, int degree, int tap, int shift) {
    const result_type feedback = (word << tap ^ word) >> (degree - shift);
    return word = (word & ~0U << (32 - degree)) << shift ^ feedback;
  }

  result_type a_, b_, c_;
};

template <class T = double>
class uniform_real_distribution {
 public:
  using result_type = T;

  explicit uniform_real_distribution(T low = 0, T high = 1) : low_(low), high_(high) {}
  template <class Engine>
  T operator()(Engine& engine) const {
    const T share =
        static_cast<T>(engine() - Engine::min) / (T(1) + static_cast<T>(Engine::max - Engine::min));
    return share * (high_ - low_) + low_;
  }
  T a() const { return low_; }
  T b() const { return high_; }
  T min() const { return low_; }
  T max() const { return high_; }
  void reset() {}

 private:
  T low_, high_;
};

template <class T = int>
class uniform_int_distribution {
 public:
  using result_type = T;

  explicit uniform_int_distribution(T low = 0, T high = std::numeric_limits<T>::max())
      : low_(low), high_(high) {}
  template <class Engine>
  T operator()(Engine& engine) const {
    return static_cast<T>(uniform_real_distribution<double>(low_, high_ + 1.0)(engine));
  }
  T a() const { return low_; }
  T b() const { return high_; }
  T min() const { return low_; }
  T max() const { return high_; }
  void reset() {}

 private:
  T low_, high_;
};

template <class T = double>
class normal_distribution {
 public:
  using result_type = T;

  explicit normal_distribution(T mean = 0, T deviation = 1) : mean_(mean), deviation_(deviation) {}
  /// It takes one number from the engine, as programs that discard one for each item expect.
  template <class Engine>
  T operator()(Engine& engine) const {
    const double share = (engine() - Engine::min + 0.5) / (Engine::max - Engine::min + 1.0);
    return mean_ + deviation_ * ::normcdfinv(share);
  }
  T mean() const { return mean_; }
  T stddev() const { return deviation_; }
  void reset() {}

 private:
  T mean_, deviation_;
};

}  // namespace random

using random::default_random_engine, random::linear_congruential_engine, random::minstd_rand;
using random::minstd_rand0, random::normal_distribution, random::taus88;
using random::uniform_int_distribution, random::uniform_real_distribution;

template <detail::Side Where, class It, class Engine>
void shuffle(detail::Policy<Where> policy, It first, It last, Engine&& given) {
  // The caller's engine may be the host's own, so it only seeds ours.
  minstd_rand engine(given());
  detail::in_one_thread(policy, [=]() mutable {
    for (detail::Index i = last - first - 1; i > 0; --i) {
      const detail::Index other = uniform_int_distribution<detail::Index>(0, i)(engine);
      const iterator_value_t<It> kept = detail::at(first, i);
      detail::at(first, i) = detail::at(first, other);
      detail::at(first, other) = kept;
    }
  });
}
template <class It, class Engine>
void shuffle(It first, It last, Engine&& engine) {
  thrust::shuffle(detail::PolicyFor<It>(), first, last, engine);
}

}  // namespace thrust
#pragma clang force_cuda_host_device end
