#ifndef gpudistance_wrapping_Metrics_h
#define gpudistance_wrapping_Metrics_h

#include "Conversions.h"
#include "gpudistance/Clearance.h"

/** Conversions for the surface distance, clearance and margin filters. They report failure as those in Conversions.h
 * do. */
namespace itk::gpudistance_python
{
using LabelPair = std::pair<std::int64_t, std::int64_t>;

/** Reads pairs of labels from an iterable of pairs, or from a dictionary. */
inline bool
PairsFromPython(PyObject * object, std::vector<LabelPair> & pairs)
{
  const Reference items = Own(PyDict_Check(object) ? PyDict_Items(object) : PySequence_List(object));
  for (Py_ssize_t k = 0; items && k < PyList_Size(items.get()); ++k)
  {
    std::vector<std::int64_t> labels;
    if (!NumbersFromPython(PyList_GetItem(items.get(), k), labels))
      return false;
    if (labels.size() != 2)
    {
      PyErr_SetString(PyExc_ValueError, "a pair is two labels: the reference's and the prediction's");
      return false;
    }
    pairs.emplace_back(labels[0], labels[1]);
  }
  return !PyErr_Occurred();
}

/** Reads a dictionary that gives each label a tolerance or a margin. */
inline bool
NumbersByLabelFromPython(PyObject * object, std::map<std::int64_t, double> & numbers)
{
  if (!PyDict_Check(object))
  {
    PyErr_SetString(PyExc_TypeError, "give a dictionary, with a number for each label");
    return false;
  }
  std::vector<std::int64_t> labels;
  std::vector<double> values;
  const Reference given = Own(PyDict_Values(object));
  if (!given || !NumbersFromPython(object, labels) || !NumbersFromPython(given.get(), values))
    return false;
  for (std::size_t k = 0; k < std::min(labels.size(), values.size()); ++k)
    numbers[labels[k]] = values[k];
  return true;
}

/** Reads a dictionary that gives each region's name its labels or its tolerance. */
template <typename TNamed>
bool
NamedFromPython(PyObject * object, TNamed & named)
{
  if (!PyDict_Check(object))
  {
    PyErr_SetString(PyExc_TypeError, "give a dictionary whose keys are the regions' names");
    return false;
  }
  const Reference items = Own(PyDict_Items(object));
  for (Py_ssize_t k = 0; items && k < PyList_Size(items.get()); ++k)
  {
    const char * name = nullptr;
    PyObject * given = nullptr;
    if (!PyArg_ParseTuple(PyList_GetItem(items.get(), k), "sO;a region's name is a string", &name, &given))
      return false;
    typename TNamed::value_type::second_type value{};
    if constexpr (std::is_floating_point_v<decltype(value)>)
      value = PyFloat_AsDouble(given);
    else
      NumbersFromPython(given, value);
    if (PyErr_Occurred())
      return false;
    named.insert(named.end(), { name, value });
  }
  return !PyErr_Occurred();
}

inline PyObject *
ToPython(const std::string & name)
{
  return PyUnicode_FromString(name.c_str());
}

inline PyObject *
ToPython(const std::vector<std::int64_t> & labels)
{
  return TupleOf(labels);
}

inline PyObject *
ToPython(const LabelPair & pair)
{
  return Py_BuildValue("(NN)", ToPython(pair.first), ToPython(pair.second));
}

/** Adds the named figures to a new dictionary, which may be null, and returns it. */
inline PyObject *
WithFigures(PyObject * created, const std::vector<gpudistance::NamedFigure> & figures)
{
  Reference dictionary = Own(created);
  for (const auto & [name, value] : figures)
    if (const Reference number = Own(dictionary ? ToPython(value) : nullptr);
        !number || PyDict_SetItemString(dictionary.get(), name.c_str(), number.get()) != 0)
      return nullptr;
  return dictionary.release();
}

inline PyObject *
ToPython(const gpudistance::DirectedDistances & distances)
{
  return WithFigures(PyDict_New(), NamedFigures(distances));
}

inline PyObject *
ToPython(const gpudistance::SurfacePoints & points)
{
  if (points.distances.empty())
    Py_RETURN_NONE;
  return Py_BuildValue("{sN sN sN}",
                       "indices",
                       TupleOf(points.indices),
                       "distances",
                       TupleOf(points.distances),
                       "weights",
                       TupleOf(points.weights));
}

inline PyObject *
ToPython(const gpudistance::SurfaceMetrics & row)
{
  const auto key = [&](std::int64_t label) { return row.region.empty() ? ToPython(label) : ToPython(row.region); };
  const bool hasPlace = !row.hausdorffIndex.empty();
  const char * const side = row.hausdorffIsOnPrediction ? "prediction" : "reference";
  // clang-format off
  PyObject * const made = Py_BuildValue("{sN sN sN sN sd sd sN sN sN sz sN sN sN}",
                                        "label", key(row.labels.reference),
                                        "prediction_label", key(row.labels.prediction),
                                        "reference_voxels", ToPython(row.referenceVoxels),
                                        "prediction_voxels", ToPython(row.predictionVoxels),
                                        "tolerance", row.tolerance,
                                        "percentile", row.percentile,
                                        "reference_to_prediction", ToPython(row.referenceToPrediction),
                                        "prediction_to_reference", ToPython(row.predictionToReference),
                                        "hausdorff_index", hasPlace ? TupleOf(row.hausdorffIndex) : Py_BuildValue(""),
                                        "hausdorff_on", hasPlace ? side : nullptr,
                                        "further_surface_dices", TupleOf(row.furtherSurfaceDices),
                                        "reference_points", ToPython(row.referencePoints),
                                        "prediction_points", ToPython(row.predictionPoints));
  // clang-format on
  return WithFigures(WithFigures(made, NamedFigures(row)), FurtherFigures(row));
}

inline PyObject *
ToPython(const gpudistance::ClearanceRow & row)
{
  const auto place = [](const std::vector<double> & index)
  { return index.empty() ? Py_BuildValue("") : TupleOf(index); };
  // clang-format off
  PyObject * const made = Py_BuildValue("{sN sN sN sN sN}",
                                        "label", ToPython(row.label),
                                        "overlap_voxels", ToPython(row.overlapVoxels),
                                        "index", place(row.index),
                                        "other_index", place(row.otherIndex),
                                        "signed_minimum_index", place(row.signedMinimumIndex));
  // clang-format on
  return WithFigures(made, NamedFigures(row));
}

template <typename TItem>
PyObject *
ListOf(const std::vector<TItem> & items)
{
  Reference list = Own(PyList_New(0));
  for (const TItem & item : items)
    if (const Reference converted = Own(list ? ToPython(item) : nullptr);
        !converted || PyList_Append(list.get(), converted.get()) != 0)
      return nullptr;
  return list.release();
}

template <typename TItems>
PyObject *
DictionaryOf(const TItems & items)
{
  Reference dictionary = Own(PyDict_New());
  for (const auto & [name, item] : items)
  {
    const Reference key = Own(ToPython(name));
    const Reference value = Own(ToPython(item));
    if (!dictionary || !key || !value || PyDict_SetItem(dictionary.get(), key.get(), value.get()) != 0)
      return nullptr;
  }
  return dictionary.release();
}
} // namespace itk::gpudistance_python

#endif
