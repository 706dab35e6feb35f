#ifndef gpudistance_wrapping_Conversions_h
#define gpudistance_wrapping_Conversions_h

#include <Python.h>

#include "gpudistance/Value.h"
#include "itkVector.h"

#include <memory>
#include <optional>
#include <vector>

/** For the SWIG typemaps. A function that fails has set a Python exception, and returns false, null or nothing. */
namespace itk::gpudistance_python
{
using Reference = std::unique_ptr<PyObject, void (*)(PyObject *)>;

inline Reference
Own(PyObject * object)
{
  return { object, Py_DecRef };
}

/** Keeps an object alive for C++, which may let go of it on any thread. */
inline std::shared_ptr<void>
Hold(PyObject * object)
{
  Py_IncRef(object);
  return { object,
           [](PyObject * held)
           {
             if (!Py_IsInitialized())
               return;
             const PyGILState_STATE state = PyGILState_Ensure();
             Py_DecRef(held);
             PyGILState_Release(state);
           } };
}

/** An integer stays one, without loss. NumPy's scalars count as their Python kin. */
inline std::optional<gpudistance::Value>
ValueFromPython(PyObject * object)
{
  std::optional<gpudistance::Value> value;
  if (const Reference integer = Own(PyNumber_Index(object)))
  {
    int overflow = 0;
    value = PyLong_AsLongLongAndOverflow(integer.get(), &overflow);
    if (overflow != 0)
      value = PyLong_AsUnsignedLongLong(integer.get());
  }
  else
  {
    PyErr_Clear();
    value = PyFloat_AsDouble(object);
  }
  return PyErr_Occurred() ? std::nullopt : value;
}

template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
PyObject *
ToPython(T number)
{
  if constexpr (std::is_floating_point_v<T>)
    return PyFloat_FromDouble(number);
  else if constexpr (std::is_signed_v<T>)
    return PyLong_FromLongLong(number);
  else
    return PyLong_FromUnsignedLongLong(number);
}

template <typename TNumbers>
PyObject *
TupleOf(const TNumbers & numbers)
{
  Reference tuple = Own(PyTuple_New(numbers.size()));
  for (Py_ssize_t k = 0; tuple && k < PyTuple_Size(tuple.get()); ++k)
  {
    PyObject * const item = ToPython(numbers[k]);
    if (item == nullptr || PyTuple_SetItem(tuple.get(), k, item) != 0)
      return nullptr;
  }
  return tuple.release();
}

inline PyObject *
ToPython(const gpudistance::Value & value)
{
  return std::visit([](auto number) { return ToPython(number); }, value.GetNumber());
}

template <unsigned int VDimension>
PyObject *
ToPython(const Vector<double, VDimension> & vector)
{
  return TupleOf(vector);
}

template <typename T>
PyObject *
ToPython(const std::optional<T> & setting)
{
  if (!setting)
    Py_RETURN_NONE;
  return ToPython(*setting);
}

/** Labels or margins, from any iterable. A float type rounds them, and an integer one must hold them. */
template <typename TPixel>
bool
NumbersFromPython(PyObject * object, std::vector<TPixel> & labels)
{
  const Reference iterator = Own(PyObject_GetIter(object));
  if (!iterator)
    return false;
  while (const Reference item = Own(PyIter_Next(iterator.get())))
  {
    if constexpr (std::is_floating_point_v<TPixel>)
    {
      labels.push_back(static_cast<TPixel>(PyFloat_AsDouble(item.get())));
    }
    else if (const Reference integer = Own(PyNumber_Index(item.get())))
    {
      labels.push_back(static_cast<TPixel>(PyLong_AsUnsignedLongLongMask(integer.get())));
      const Reference held = Own(ToPython(labels.back()));
      if (held && PyObject_RichCompareBool(held.get(), integer.get(), Py_EQ) == 0)
        PyErr_Format(PyExc_OverflowError, "the input's pixel type cannot hold the label %S", integer.get());
    }
    if (PyErr_Occurred())
      return false;
  }
  return !PyErr_Occurred();
}

/** From an integer, or None for null. */
inline bool
AddressFromPython(PyObject * object, void *& address)
{
  address = nullptr;
  if (object == Py_None)
    return true;
  if (const Reference integer = Own(PyNumber_Index(object)))
    address = reinterpret_cast<void *>(PyLong_AsSize_t(integer.get()));
  return !PyErr_Occurred();
}

/** From an enumerator's value or name. The Python class knows them, since ITK's generator reads them from C++. */
template <typename TEnum>
bool
EnumFromPython(PyObject * object, const char * name, TEnum & enumerator)
{
  const Reference package = Own(PyImport_ImportModule("itk"));
  const Reference enums = Own(package ? PyObject_GetAttrString(package.get(), "GPUDistanceEnums") : nullptr);
  const Reference value = Own(enums ? PyObject_CallMethod(enums.get(), "_enumerator", "sO", name, object) : nullptr);
  if (value)
    enumerator = static_cast<TEnum>(PyLong_AsLong(value.get()));
  return !PyErr_Occurred();
}
} // namespace itk::gpudistance_python

#endif
