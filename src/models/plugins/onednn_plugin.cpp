#include "models/plugins/onednn_plugin.h"

#include <unordered_map>

#include <dnnl.hpp>
#include <fmt/ranges.h>

#include "shoebox/error.h"

// From <omp.h>, which is private to GCC, so that clang-tidy cannot find it.
extern "C" void omp_set_num_threads(int count);

namespace shoebox {
namespace {

using Matrix = dnnl::memory::desc;
using Type = dnnl::memory::data_type;
using Tag = dnnl::memory::format_tag;
using Plan = dnnl::matmul::primitive_desc;

/// Products of every height share the layout of weights that oneDNN picks for this one.
constexpr std::size_t typical_rows = 64;

/// Shoebox has threads of its own. With one thread, OpenMP starts none, so none can spin.
/// The setting belongs to the calling thread, and is read both in planning and in running.
void stay_on_this_thread() {
  omp_set_num_threads(1);
}

const dnnl::engine& engine() {
  static const dnnl::engine processor(dnnl::engine::kind::cpu, 0);
  return processor;
}

dnnl::memory::dims dims(std::size_t first, std::size_t second) {
  return {static_cast<dnnl::memory::dim>(first), static_cast<dnnl::memory::dim>(second)};
}

Plan make_plan(const Matrix& left, const Matrix& right, const Matrix& result) {
  stay_on_this_thread();
  // oneDNN's own scratch space would tie the product to the thread that made it.
  dnnl::primitive_attr attributes;
  attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);
  Plan plan(engine(), left, right, result, attributes, /*allow_empty=*/true);
  if (!plan) {
    throw Error(ErrorKind::unsupported,
                "oneDNN cannot multiply this model's matrices on this processor. "
                "Use the default model, on an x86-64 processor.");
  }
  return plan;
}

Plan make_integer_plan(const ProductShape& shape, const Matrix& weights) {
  return make_plan({dims(shape.rows, shape.inputs), Type::u8, Tag::ab}, weights,
                   {dims(shape.rows, shape.outputs), Type::s32, Tag::ab});
}

Matrix packed_layout(std::size_t inputs, std::size_t outputs) {
  const Matrix any_layout(dims(inputs, outputs), Type::s8, Tag::any);
  return make_integer_plan({typical_rows, inputs, outputs}, any_layout).weights_desc();
}

template <typename Left, typename Right, typename Result>
class Matmul final : public Product<Left, Right, Result> {
 public:
  explicit Matmul(const Plan& plan)
      : kernel_(plan.impl_info_str()),
        primitive_(plan),
        stream_(engine()),
        arguments_{{DNNL_ARG_SRC, {plan.src_desc(), engine(), DNNL_MEMORY_NONE}},
                   {DNNL_ARG_WEIGHTS, {plan.weights_desc(), engine(), DNNL_MEMORY_NONE}},
                   {DNNL_ARG_DST, {plan.dst_desc(), engine(), DNNL_MEMORY_NONE}},
                   {DNNL_ARG_SCRATCHPAD, {plan.scratchpad_desc(), engine()}}} {}

  [[nodiscard]] std::string kernel() const override { return kernel_; }

  void run(const Left* left, const Right* right, Result* result) override {
    stay_on_this_thread();
    // oneDNN takes every buffer as writable, but writes only to the result.
    arguments_.at(DNNL_ARG_SRC).set_data_handle(const_cast<Left*>(left));
    arguments_.at(DNNL_ARG_WEIGHTS).set_data_handle(const_cast<Right*>(right));
    arguments_.at(DNNL_ARG_DST).set_data_handle(result);
    primitive_.execute(stream_, arguments_);
    stream_.wait();
  }

 private:
  std::string kernel_;
  dnnl::matmul primitive_;
  dnnl::stream stream_;
  std::unordered_map<int, dnnl::memory> arguments_;
};

/// An instruction set's value has the bits of every set that it includes.
bool may_use(dnnl::cpu_isa wanted) {
  const auto bits = static_cast<unsigned>(wanted);
  return (static_cast<unsigned>(dnnl::get_effective_cpu_isa()) & bits) == bits;
}

bool may_use_vnni() {
  return may_use(dnnl::cpu_isa::avx2_vnni) || may_use(dnnl::cpu_isa::avx512_core_vnni);
}

class OneDnnArithmetic final : public IntegerArithmetic {
 public:
  [[nodiscard]] ByteRange weight_range() const override {
    return {.peak = may_use_vnni() ? full_byte_peak : half_byte_peak};
  }

  [[nodiscard]] ByteRange activation_range() const override { return {.peak = full_byte_peak}; }

  [[nodiscard]] std::string layout(std::size_t inputs, std::size_t outputs) const override {
    const dnnl::version_t& version = *dnnl::version();
    const Matrix packed = packed_layout(inputs, outputs);
    return fmt::format("onednn {}.{}.{} isa {} strides {} blocks {} of {} bytes {}", version.major,
                       version.minor, version.patch,
                       static_cast<unsigned>(dnnl::get_effective_cpu_isa()), packed.get_strides(),
                       packed.get_inner_blks(), packed.get_inner_idxs(), packed.get_size());
  }

  [[nodiscard]] std::vector<std::byte> pack(std::span<const std::int8_t> weights,
                                            std::size_t inputs) const override {
    const std::size_t outputs = weights.size() / inputs;
    dnnl::memory plain({dims(inputs, outputs), Type::s8, Tag::ba}, engine(),
                       const_cast<std::int8_t*>(weights.data()));
    dnnl::memory packed(packed_layout(inputs, outputs), engine());
    dnnl::stream stream(engine());
    dnnl::reorder(plain, packed).execute(stream, plain, packed);
    stream.wait();
    const auto* bytes = static_cast<const std::byte*>(packed.get_data_handle());
    return {bytes, bytes + packed.get_desc().get_size()};
  }

  [[nodiscard]] std::unique_ptr<IntegerProduct> product(const ProductShape& shape) const override {
    return std::make_unique<Matmul<std::uint8_t, std::byte, std::int32_t>>(
        make_integer_plan(shape, packed_layout(shape.inputs, shape.outputs)));
  }
};

class OneDnn final : public OneDnnPlugin {
 public:
  [[nodiscard]] bool has_byte_dot_products() const override { return may_use_vnni(); }

  [[nodiscard]] const IntegerArithmetic& integer_arithmetic() const override { return arithmetic_; }

  [[nodiscard]] std::unique_ptr<FloatProduct> float_product(
      const FloatLayout& layout) const override {
    const auto [rows, inputs, outputs] = layout.shape;
    const auto right_strides =
        layout.right_is_transposed ? dims(1, layout.right_stride) : dims(layout.right_stride, 1);
    return std::make_unique<Matmul<float, float, float>>(
        make_plan({dims(rows, inputs), Type::f32, dims(layout.left_stride, 1)},
                  {dims(inputs, outputs), Type::f32, right_strides},
                  {dims(rows, outputs), Type::f32, dims(layout.result_stride, 1)}));
  }

 private:
  OneDnnArithmetic arithmetic_;
};

}  // namespace

extern "C" const void* shoebox_plugin() {
  static const OneDnn one_dnn;
  return static_cast<const OneDnnPlugin*>(&one_dnn);
}

}  // namespace shoebox
