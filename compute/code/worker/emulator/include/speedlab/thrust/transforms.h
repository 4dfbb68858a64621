// The algorithms that treat each item alone. On the device each item has a watched thread, so the
// checker finds a race or a stray index in the user's function.
#pragma once

#include "execution.h"
#include "iterators.h"

#pragma clang force_cuda_host_device begin
namespace thrust {

template <detail::Side Where, class It, class Function>
It for_each_n(detail::Policy<Where> policy, It first, detail::Index count, Function function) {
  detail::for_each_index(policy, count, [=](detail::Index i) mutable {
    auto&& item = detail::at(first, i);
    // A function may take a tuple of references by value or by any kind of reference.
    // NOLINTNEXTLINE(readability-redundant-parentheses): they make the type a reference.
    if constexpr (std::is_invocable_v<Function&, decltype((item))>) {
      function(item);
    } else {
      function(detail::at(first, i));
    }
  });
  return first + count;
}
template <detail::Side Where, class It, class Function>
It for_each(detail::Policy<Where> policy, It first, It last, Function function) {
  return thrust::for_each_n(policy, first, last - first, function);
}

template <detail::Side Where, class In, class Out, class Function>
Out transform(detail::Policy<Where> policy, In first, In last, Out out, Function function) {
  detail::for_each_index(policy, last - first, [=](detail::Index i) mutable {
    detail::at(out, i) = function(detail::at(first, i));
  });
  return out + (last - first);
}
template <detail::Side Where, class In, class Other, class Out, class Function>
Out transform(detail::Policy<Where> policy, In first, In last, Other other, Out out,
              Function function) {
  detail::for_each_index(policy, last - first, [=](detail::Index i) mutable {
    detail::at(out, i) = function(detail::at(first, i), detail::at(other, i));
  });
  return out + (last - first);
}

template <detail::Side Where, class In, class Stencil, class Out, class Function, class Test>
Out transform_if(detail::Policy<Where> policy, In first, In last, Stencil stencil, Out out,
                 Function function, Test test) {
  detail::for_each_index(policy, last - first, [=](detail::Index i) mutable {
    if (test(detail::at(stencil, i))) detail::at(out, i) = function(detail::at(first, i));
  });
  return out + (last - first);
}
template <detail::Side Where, class In, class Out, class Function, class Test>
Out transform_if(detail::Policy<Where> policy, In first, In last, Out out, Function function,
                 Test test) {
  return thrust::transform_if(policy, first, last, first, out, function, test);
}
template <detail::Side Where, class In, class Other, class Stencil, class Out, class Function,
          class Test>
Out transform_if(detail::Policy<Where> policy, In first, In last, Other other, Stencil stencil,
                 Out out, Function function, Test test) {
  const auto both = thrust::make_zip_iterator(first, other);
  return thrust::transform_if(policy, both, both + (last - first), stencil, out,
                              thrust::make_zip_function(function), test);
}

template <detail::Side Where, class Out, class Function>
Out generate_n(detail::Policy<Where> policy, Out first, detail::Index count, Function function) {
  detail::for_each_index(policy, count,
                         [=](detail::Index i) mutable { detail::at(first, i) = function(); });
  return first + count;
}
template <detail::Side Where, class Out, class Function>
void generate(detail::Policy<Where> policy, Out first, Out last, Function function) {
  thrust::generate_n(policy, first, last - first, function);
}

template <detail::Side Where, class Out, class T>
Out fill_n(detail::Policy<Where> policy, Out first, detail::Index count, T value) {
  return thrust::generate_n(policy, first, count, [=] { return value; });
}
template <detail::Side Where, class Out, class T>
void fill(detail::Policy<Where> policy, Out first, Out last, T value) {
  thrust::fill_n(policy, first, last - first, value);
}
template <detail::Side Where, class Out, class T>
void uninitialized_fill(detail::Policy<Where> policy, Out first, Out last, T value) {
  thrust::for_each(policy, first, last,
                   [=](auto& item) { new (&item) iterator_value_t<Out>(value); });
}

template <detail::Side Where, class Out, class Function>
void tabulate(detail::Policy<Where> policy, Out first, Out last, Function function) {
  detail::for_each_index(policy, last - first,
                         [=](detail::Index i) mutable { detail::at(first, i) = function(i); });
}
template <detail::Side Where, class Out, class T = iterator_value_t<Out>>
void sequence(detail::Policy<Where> policy, Out first, Out last, T start = T(0), T step = T(1)) {
  thrust::tabulate(policy, first, last,
                   [=](detail::Index i) { return static_cast<T>(start + step * i); });
}

template <detail::Side Where, class It, class Stencil, class Test, class T>
void replace_if(detail::Policy<Where> policy, It first, It last, Stencil stencil, Test test,
                T value) {
  detail::for_each_index(policy, last - first, [=](detail::Index i) mutable {
    if (test(detail::at(stencil, i))) detail::at(first, i) = value;
  });
}
template <detail::Side Where, class It, class Test, class T>
void replace_if(detail::Policy<Where> policy, It first, It last, Test test, T value) {
  thrust::replace_if(policy, first, last, first, test, value);
}
template <detail::Side Where, class It, class T>
void replace(detail::Policy<Where> policy, It first, It last, T old, T value) {
  thrust::replace_if(policy, first, last, detail::EqualTo<T>{old}, value);
}

template <detail::Side Where, class In, class Stencil, class Out, class Test, class T>
Out replace_copy_if(detail::Policy<Where> policy, In first, In last, Stencil stencil, Out out,
                    Test test, T value) {
  return thrust::transform(policy, first, last, stencil, out,
                           [=](const auto& item, const auto& mark) mutable -> iterator_value_t<In> {
                             if (test(mark)) return value;
                             return item;
                           });
}
template <detail::Side Where, class In, class Out, class Test, class T>
Out replace_copy_if(detail::Policy<Where> policy, In first, In last, Out out, Test test, T value) {
  return thrust::replace_copy_if(policy, first, last, first, out, test, value);
}
template <detail::Side Where, class In, class Out, class T>
Out replace_copy(detail::Policy<Where> policy, In first, In last, Out out, T old, T value) {
  return thrust::replace_copy_if(policy, first, last, out, detail::EqualTo<T>{old}, value);
}

SPEEDLAB_WITHOUT_POLICY(for_each_n)
SPEEDLAB_WITHOUT_POLICY(for_each)
SPEEDLAB_WITHOUT_POLICY(transform)
SPEEDLAB_WITHOUT_POLICY(transform_if)
SPEEDLAB_WITHOUT_POLICY(generate_n)
SPEEDLAB_WITHOUT_POLICY(generate)
SPEEDLAB_WITHOUT_POLICY(fill_n)
SPEEDLAB_WITHOUT_POLICY(fill)
SPEEDLAB_WITHOUT_POLICY(uninitialized_fill)
SPEEDLAB_WITHOUT_POLICY(tabulate)
SPEEDLAB_WITHOUT_POLICY(sequence)
SPEEDLAB_WITHOUT_POLICY(replace_if)
SPEEDLAB_WITHOUT_POLICY(replace)
SPEEDLAB_WITHOUT_POLICY(replace_copy_if)
SPEEDLAB_WITHOUT_POLICY(replace_copy)

}  // namespace thrust
#pragma clang force_cuda_host_device end
