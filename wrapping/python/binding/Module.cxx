// gpudistance._engine: the engine's calls, on arguments that the package has checked. Every list here has x first.
#include "Job.h"
#include "gpudistance/Buffer.h"
#include "gpudistance/Grid.h"
#include "gpudistance/Labels.h"
#include "gpudistance/Runtime.h"

namespace gpudistance::python
{
namespace
{
using namespace nb::literals;

void
WaitForStream(const Array & array, const CallOptions & options)
{
  const View & view = array.GetView();
  if (view.memory == Memory::Device && array.MayOverlap(array)) // An empty array has no memory.
    WithoutGil([&] { Buffer::Wrap(view.data, 1, options.stream)->Wait(); });
}

void
RoundInPlace(const Array & image)
{
  Context context;
  context.backend = Backend::CPU;
  WithoutGil([&] { RoundLabels(image.GetView(), context); });
}

nb::object
DescribeBackends()
{
  CudaInfo cuda;
  WithoutGil([&] { cuda = QueryCuda(); });
  const nb::object dict = nb::builtins()["dict"];
  nb::list gpus;
  for (const GpuInfo & gpu : cuda.gpus)
    gpus.append(dict("name"_a = gpu.name,
                     "compute_capability"_a = nb::make_tuple(gpu.major, gpu.minor),
                     "memory_bytes"_a = gpu.memoryBytes));
  const bool usable = cuda.problem.empty();
  return dict("cpu"_a = dict("threads"_a = QueryCpu().threads, "instruction_set"_a = QueryCpu().instructionSet),
              "cuda"_a = dict("built"_a = cuda.built,
                              "usable"_a = usable,
                              "problem"_a = cuda.problem,
                              "gpus"_a = gpus,
                              "version"_a = cuda.version,
                              "oldest_driver"_a = cuda.oldestDriver));
}

/** nanobind turns the engine's other errors into RuntimeError. */
void
TranslateError(const std::exception_ptr & failure, void * /*payload*/)
{
  try
  {
    std::rethrow_exception(failure);
  }
  catch (const InvalidArgument & error)
  {
    PyErr_SetString(PyExc_ValueError, error.what());
  }
  catch (const OutOfMemory & error)
  {
    PyErr_SetString(PyExc_MemoryError, error.what());
  }
}

void
Define(nb::module_ & module)
{
  // A daemon thread, or a traceback, may still hold arrays as Python ends.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(TranslateError);
  module.attr("version") = Version();
  module.attr("maximum_rank") = MaximumRank;
  module.attr("maximum_side") = MaximumSide;

  nb::class_<Array>(module, "Array")
    .def(nb::init<const nb::ndarray<nb::ro> &, const char *, bool>())
    .def("item", &Array::Item)
    .def("strides", [](const Array & array) { return array.GetView().stride; })
    .def("is_in_order", &Array::IsInOrder)
    .def("may_overlap", &Array::MayOverlap)
    .def("may_overlap_itself", &Array::MayOverlapItself)
    .def("wait_for_stream", WaitForStream);
  // A Python number becomes the first of these types that holds it, so that no 64-bit label is rounded.
  nb::class_<Value>(module, "Value")
    .def(nb::init_implicit<std::int64_t>())
    .def(nb::init_implicit<std::uint64_t>())
    .def(nb::init_implicit<double>());

  module.def("axes_for", AxesFor);
  module.def("round_labels", RoundInPlace);
  module.def("backends", DescribeBackends);
  module.def("release_cached_memory", [] { WithoutGil(ReleaseCachedMemory); });
  for (const Registration * each = Registration::last; each != nullptr; each = each->previous)
    each->define(module);
}
} // namespace
} // namespace gpudistance::python

NB_MODULE(_engine, module)
{
  gpudistance::python::Define(module);
}
