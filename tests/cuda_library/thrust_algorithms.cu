// Thrust's vectors, iterators and algorithms.
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/complex.h>
#include <thrust/count.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/logical.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/reverse.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/transform_scan.h>
#include <thrust/unique.h>
#include <thrust/universal_vector.h>
#include <algorithm>
#include <cassert>
#include <list>
#include <sstream>

using namespace thrust::placeholders;
using Numbers = thrust::device_vector<int>;

bool holds(const Numbers& numbers, const std::vector<int>& wanted) {
  const thrust::host_vector<int> found = numbers;
  return std::equal(found.begin(), found.end(), wanted.begin(), wanted.end());
}

struct AddInto {
  template <class Tuple>
  __device__ void operator()(Tuple items) {
    thrust::get<0>(items) += thrust::get<1>(items);
  }
};

struct Square {
  __host__ __device__ int operator()(int x) const { return x * x; }
};

void vectors() {
  Numbers numbers(3, 7);
  numbers[0] = 1;
  numbers[1] += numbers[0];
  numbers.push_back(4);
  numbers.insert(numbers.begin() + 1, 2, 5);
  numbers.erase(numbers.begin() + 4);
  numbers.resize(6);
  assert(holds(numbers, {1, 5, 5, 8, 4, 0}) && numbers.back() == 0);

  const std::list<short> list{3, 1, 2};
  numbers.assign(list.begin(), list.end());
  std::ostringstream text;
  thrust::copy(numbers.rbegin(), numbers.rend(), std::ostream_iterator<int>(text, " "));
  text << numbers[0];
  assert(text.str() == "2 1 3 3");
  thrust::host_vector<int> on_host(numbers.begin(), numbers.end());
  thrust::sort(on_host.begin(), on_host.end());
  numbers = on_host;
  assert(numbers == on_host && holds(numbers, {1, 2, 3}));

  thrust::universal_vector<int> shared(3);
  thrust::copy(numbers.begin(), numbers.end(), shared.begin());
  assert(*(thrust::raw_pointer_cast(shared.data()) + 2) == 3 && shared[1] == 2);
  const thrust::device_ptr<int> memory = thrust::device_malloc<int>(4);
  thrust::fill(memory, memory + 4, 6);
  assert(thrust::reduce(thrust::device, memory.get(), memory.get() + 4) == 24);
  thrust::device_free(memory);
}

void transforms() {
  Numbers a(5);
  Numbers b(5);
  thrust::sequence(a.begin(), a.end(), 1);
  thrust::tabulate(b.begin(), b.end(), Square());
  thrust::transform(a.begin(), a.end(), b.begin(), b.begin(), 2 * _1 + _2);
  assert(holds(b, {2, 5, 10, 17, 26}));
  thrust::for_each(b.begin(), b.end(), [] __device__(int& x) { x -= 2; });
  const auto both = thrust::make_zip_iterator(thrust::make_tuple(b.begin(), a.rbegin()));
  thrust::for_each(both, both + 5, AddInto());
  thrust::replace_if(b.begin(), b.end(), _1 > 20, 0);
  assert(holds(b, {5, 7, 11, 17, 0}) && thrust::get<1>(both[1]) == 4);

  const Numbers map{4, 0, 3, 1, 2};
  thrust::gather(map.begin(), map.end(), b.begin(), a.begin());
  thrust::reverse(a.begin(), a.end());
  assert(holds(a, {11, 7, 17, 5, 0}));
  thrust::scatter(thrust::make_counting_iterator(0), thrust::make_counting_iterator(5), map.begin(),
                  a.begin());
  assert(holds(a, {1, 3, 4, 2, 0}));
}

void sums() {
  const Numbers a{3, 1, 4, 1, 5, 9};
  const Numbers keys{0, 0, 1, 1, 1, 2};
  Numbers out(6);
  assert(thrust::transform_reduce(a.begin(), a.end(), Square(), 0, thrust::maximum<int>()) == 81);
  assert(thrust::inner_product(a.begin(), a.end(), thrust::make_constant_iterator(2), 1) == 47);
  assert(thrust::count(a.begin(), a.end(), 1) == 2 && thrust::all_of(a.begin(), a.end(), _1 > 0));
  const auto [least, most] = thrust::minmax_element(a.begin(), a.end());
  assert(least - a.begin() == 1 && *most == 9 &&
         thrust::find(a.begin(), a.end(), 5) == a.end() - 2);
  thrust::inclusive_scan(a.begin(), a.end(), out.begin());
  assert(holds(out, {3, 4, 8, 9, 14, 23}));
  thrust::adjacent_difference(out.begin(), out.end(), out.begin());
  assert(thrust::equal(a.begin(), a.end(), out.begin()));
  thrust::exclusive_scan_by_key(keys.begin(), keys.end(), out.begin(), out.begin(), 10);
  assert(holds(out, {10, 13, 10, 14, 15, 10}));
  const auto ends = thrust::reduce_by_key(keys.begin(), keys.end(), a.begin(),
                                          thrust::make_discard_iterator(), out.begin());
  out.erase(ends.second, out.end());
  assert(holds(out, {4, 10, 9}));

  // Added from left to right, these would be wrong by 1%.
  thrust::device_vector<float> tenths(1'000'000, 0.1F);
  assert(std::abs(thrust::reduce(tenths.begin(), tenths.end()) - 1e5) < 2);
  thrust::exclusive_scan(tenths.begin(), tenths.end(), tenths.begin());
  assert(std::abs(tenths[900'000] - 9e4) < 2);
}

__global__ void sort_rows(int* rows, int length) {
  int* const row = rows + threadIdx.x * length;
  thrust::sort(thrust::seq, row, row + length, thrust::greater<int>());
  row[0] = thrust::reduce(thrust::device, row, row + length);
}

void orders() {
  thrust::default_random_engine engine;
  thrust::uniform_int_distribution<int> digit(0, 9);
  std::vector<std::pair<int, int>> wanted;
  thrust::host_vector<int> digits;
  for (int i = 0; i < 1000; ++i) {
    digits.push_back(digit(engine));
    wanted.emplace_back(digits.back(), i);
  }
  std::sort(wanted.begin(), wanted.end());
  Numbers keys = digits;
  Numbers places(thrust::make_counting_iterator(0), thrust::make_counting_iterator(1000));
  thrust::stable_sort_by_key(keys.begin(), keys.end(), places.begin());
  const thrust::host_vector<int> found = places;
  for (int i = 0; i < 1000; ++i) assert(found[i] == wanted[i].second);
  assert(thrust::is_sorted(keys.begin(), keys.end()));
  keys.erase(thrust::unique(keys.begin(), keys.end()), keys.end());
  keys.erase(
      thrust::remove_if(keys.begin(), keys.end(), [] __device__(int x) { return x % 3 == 0; }),
      keys.end());
  assert(holds(keys, {1, 2, 4, 5, 7, 8}));

  const Numbers others{0, 4, 6};
  Numbers out(3);
  thrust::upper_bound(keys.begin(), keys.end(), others.begin(), others.end(), out.begin());
  assert(holds(out, {0, 3, 4}) && !thrust::binary_search(keys.begin(), keys.end(), 6));
  assert(thrust::set_intersection(keys.begin(), keys.end(), others.begin(), others.end(),
                                  out.begin()) == out.begin() + 1);
  out.resize(9);
  thrust::merge(keys.begin(), keys.end(), others.begin(), others.end(), out.begin());
  thrust::stable_partition(out.begin(), out.end(), _1 % 2 == 1);
  assert(holds(out, {1, 5, 7, 0, 2, 4, 4, 6, 8}));
  sort_rows<<<1, 3>>>(thrust::raw_pointer_cast(out.data()), 3);
  assert(holds(out, {13, 5, 1, 6, 2, 0, 18, 6, 4}));

  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  const auto pairs = thrust::make_zip_iterator(out.begin(), places.begin());
  thrust::sort(thrust::cuda::par.on(stream), pairs, pairs + 9);
  cudaStreamDestroy(stream);
  assert(holds(out, {0, 1, 2, 4, 5, 6, 6, 13, 18}));
}

struct Draw {
  __host__ __device__ float operator()(int index) const {
    thrust::minstd_rand engine;
    engine.discard(index);
    return thrust::normal_distribution<float>(5, 2)(engine);
  }
};

void numbers() {
  thrust::minstd_rand engine;
  engine.discard(9999);
  assert(engine() == 399268537);
  thrust::taus88 tausworthe;
  tausworthe.discard(9999);
  assert(tausworthe() == 3535848941);
  const auto draws = thrust::make_transform_iterator(thrust::make_counting_iterator(0), Draw());
  assert(std::abs(thrust::reduce(draws, draws + 10000) / 10000 - 5) < 0.1);

  using Complex = thrust::complex<float>;
  thrust::device_vector<Complex> roots(2, Complex(-3, 4));
  thrust::transform(roots.begin(), roots.end(), roots.begin(), [] __device__(Complex z) {
    return 2.0F * thrust::sqrt(z) / thrust::exp(z - z);
  });
  assert(thrust::abs(thrust::reduce(roots.begin(), roots.end(), Complex(0)) - Complex(4, 8)) <
         1e-5);
}

int main() {
  vectors();
  transforms();
  sums();
  orders();
  numbers();
}
