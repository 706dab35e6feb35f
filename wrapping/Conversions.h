#ifndef gpudistance_wrapping_Conversions_h
#define gpudistance_wrapping_Conversions_h

#include <Python.h>

#include "gpudistance/Value.h"
#include "itkVector.h"

#include <memory>
#include <optional>
#include <vector>

/** Conversions between Python and C++, for the SWIG typemaps. A function that fails sets a Python exception, and
 * returns false, null or an empty optional. */
namespace itk::gpudistance_python
{
using Reference = std::unique_ptr<PyObject, void (*)(PyObject *)>;

/** Takes over a new reference, which may be null, and releases it at the end of the scope. */
inline Reference
Own(PyObject * object)
{
  return { object, Py_DecRef };
}

/** Returns a pointer that keeps the object alive. C++ may release that pointer on any thread. */
inline std::shared_ptr<void>
KeepAlive(PyObject * object)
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

/** Converts a Python or NumPy number. An integer stays an integer, so that none of its digits are lost. */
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

/** Reads labels, margins or radii from any iterable. They are rounded to a floating-point `TPixel`, but an integer
 * `TPixel` must hold them exactly. */
template <typename TPixel>
bool
NumbersFromPython(PyObject * object, std::vector<TPixel> & numbers)
{
  const Reference iterator = Own(PyObject_GetIter(object));
  if (!iterator)
    return false;
  while (const Reference item = Own(PyIter_Next(iterator.get())))
  {
    if constexpr (std::is_floating_point_v<TPixel>)
    {
      numbers.push_back(static_cast<TPixel>(PyFloat_AsDouble(item.get())));
    }
    else if (const Reference integer = Own(PyNumber_Index(item.get())))
    {
      numbers.push_back(static_cast<TPixel>(PyLong_AsUnsignedLongLongMask(integer.get())));
      const Reference held = Own(ToPython(numbers.back()));
      if (held && PyObject_RichCompareBool(held.get(), integer.get(), Py_EQ) == 0)
        PyErr_Format(PyExc_OverflowError, "the input's pixel type cannot hold the label %S", integer.get());
    }
    if (PyErr_Occurred())
      return false;
  }
  return !PyErr_Occurred();
}

/** Reads an address from an integer. None gives a null pointer. */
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

/** Reads an enumerator from its value or its name. The lookup is left to the Python class GPUDistanceEnums, into which
 * ITK's generator has copied the enumerators. */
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
