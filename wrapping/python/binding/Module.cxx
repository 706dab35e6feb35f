// gpudistance._engine: the engine's calls, on arguments that the package has checked. Lists are x first here.
#include "Options.h"
#include "Running.h"
#include "gpudistance/Buffer.h"
#include "gpudistance/Grid.h"
#include "gpudistance/Runtime.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

namespace gpudistance::python
{
namespace
{
namespace nb = nanobind;
using namespace nb::literals;

void
MakeOptions(Options * self,
            std::vector<double> spacing,
            std::vector<int> batchAxes,
            const Value::Number & background,
            const std::vector<Value::Number> & labels,
            bool squared,
            double maximumDistance,
            std::optional<double> emptyValue,
            Directions directions)
{
  MapOptions map{ ValueOf(background), {}, std::move(batchAxes), squared, maximumDistance, emptyValue };
  for (const Value::Number & label : labels)
    map.labels.push_back(ValueOf(label));
  new (self) Options{ std::move(spacing), std::move(map), std::move(directions) };
}

void *
Stream(std::uintptr_t handle)
{
  return reinterpret_cast<void *>(handle); // NOLINT(performance-no-int-to-ptr)
}

void
MakeRunning(Running * self,
            const std::optional<std::string> & backend,
            std::optional<int> device,
            std::uintptr_t stream,
            unsigned int threads,
            std::size_t gpuMemory,
            bool onMainThread)
{
  const auto chosen = backend ? std::optional(ParseBackend(*backend)) : std::nullopt;
  new (self) Running{ { chosen, device, Stream(stream), threads, {}, gpuMemory }, onMainThread };
}

Warnings
Unsigned(const Array & image,
         const Options & options,
         const Running & running,
         bool toBackground,
         const Array * distance,
         const Array * label,
         const Array * index,
         const Array * offset)
{
  Features outputs;
  if (distance != nullptr)
    outputs.distance = distance->GetView();
  if (label != nullptr)
    outputs.label = label->GetView();
  if (index != nullptr)
    outputs.index = index->GetComponents();
  if (offset != nullptr)
    outputs.offset = offset->GetComponents();
  const DistanceOptions own{ options.map, toBackground ? Target::Background : Target::Foreground };
  return Run(running,
             [&](const Context & context) { return FeatureTransform(options.Input(image), outputs, own, context); });
}

Warnings
Signed(const Array & image,
       const Options & options,
       const Running & running,
       bool between,
       bool insideIsPositive,
       const Array & distance)
{
  const SignedDistanceOptions own{ options.map, between ? Boundary::Between : Boundary::Contour, insideIsPositive };
  return Run(running,
             [&](const Context & context)
             { return SignedDistance(options.Input(image), distance.GetView(), own, context); });
}

void
Wait(const Array & array, std::uintptr_t stream)
{
  const View & view = array.GetView();
  if (view.memory == Memory::Device && array.MayOverlap(array)) // An empty array has no memory.
    WithoutGil([&] { Buffer::Wrap(view.data, 1, Stream(stream))->Wait(); });
}

nb::dict
Backends()
{
  CudaInfo info;
  WithoutGil([&] { info = QueryCuda(); });
  nb::list gpus;
  for (const GpuInfo & one : info.gpus)
  {
    nb::dict gpu;
    gpu["name"] = one.name;
    gpu["compute_capability"] = nb::make_tuple(one.major, one.minor);
    gpu["memory_bytes"] = one.memoryBytes;
    gpus.append(gpu);
  }
  nb::dict cpu, cuda, both;
  cpu["threads"] = QueryCpu().threads;
  cpu["instruction_set"] = QueryCpu().instructionSet;
  cuda["built"] = info.built;
  cuda["usable"] = info.problem.empty();
  cuda["problem"] = info.problem;
  cuda["gpus"] = gpus;
  both["cpu"] = cpu;
  both["cuda"] = cuda;
  return both;
}

std::optional<std::string>
LastBackendName()
{
  if (!LastBackend())
    return std::nullopt;
  return LastBackend() == Backend::CUDA ? "cuda" : "cpu";
}

/** The engine's other errors arrive as RuntimeError. */
void
Translate(const std::exception_ptr & failure, void * /*payload*/)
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
  nb::register_exception_translator(Translate);
  module.attr("version") = Version();
  module.attr("maximum_rank") = MaximumRank;
  module.attr("most_spatial_axes") = MostSpatialAxes;
  module.attr("maximum_side") = MaximumSide;

  nb::class_<Array>(module, "Array")
    .def(nb::init<const nb::ndarray<nb::ro> &, const char *>())
    .def("with_x_first", &Array::WithXFirst)
    .def("item", &Array::Item)
    .def("may_overlap", &Array::MayOverlap)
    .def("may_overlap_itself", &Array::MayOverlapItself)
    .def("wait", Wait);
  nb::class_<Options>(module, "Options").def("__init__", MakeOptions);
  nb::class_<Running>(module, "Running").def("__init__", MakeRunning);

  module.def("unsigned",
             Unsigned,
             "image"_a,
             "options"_a,
             "running"_a,
             "to_background"_a,
             "distance"_a = nb::none(),
             "label"_a = nb::none(),
             "index"_a = nb::none(),
             "offset"_a = nb::none());
  module.def("signed", Signed);
  DefineLabelJobs(module);
  DefineMetrics(module);
  DefineStages(module);
  module.def("axes_for", AxesFor);
  module.def("backends", Backends);
  module.def("last_backend", LastBackendName);
  module.def("release_cached_memory", [] { WithoutGil(ReleaseCachedMemory); });
}
} // namespace
} // namespace gpudistance::python

NB_MODULE(_engine, module)
{
  gpudistance::python::Define(module);
}
