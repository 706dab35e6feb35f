#ifndef gpudistance_wrapping_Metrics_h
#define gpudistance_wrapping_Metrics_h

#include "Conversions.h"
#include "gpudistance/Surface.h"

/** Conversions for the surface distance and margin filters. They report failure as those in Conversions.h do. */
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
ToPython(const gpudistance::SurfaceMetrics & row)
{
  // clang-format off
  return WithFigures(Py_BuildValue("{sN sN sN sN sd sd sN sN}",
                                   "label", ToPython(row.labels.reference),
                                   "prediction_label", ToPython(row.labels.prediction),
                                   "reference_voxels", ToPython(row.referenceVoxels),
                                   "prediction_voxels", ToPython(row.predictionVoxels),
                                   "tolerance", row.tolerance,
                                   "percentile", row.percentile,
                                   "reference_to_prediction", ToPython(row.referenceToPrediction),
                                   "prediction_to_reference", ToPython(row.predictionToReference)),
                     NamedFigures(row));
  // clang-format on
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

inline PyObject *
DictionaryOf(const std::map<std::int64_t, double> & numbers)
{
  Reference dictionary = Own(PyDict_New());
  for (const auto & [label, number] : numbers)
  {
    const Reference key = Own(ToPython(label));
    const Reference value = Own(ToPython(number));
    if (!dictionary || !key || !value || PyDict_SetItem(dictionary.get(), key.get(), value.get()) != 0)
      return nullptr;
  }
  return dictionary.release();
}
} // namespace itk::gpudistance_python

#endif
