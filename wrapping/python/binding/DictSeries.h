#ifndef gpudistance_python_DictSeries_h
#define gpudistance_python_DictSeries_h

#include "Array.h"

#include <cstring>

namespace gpudistance::python
{
/** Makes dicts that all have the same keys. Each is a copy of the previous one with the changed values replaced, which
 * is much faster than inserting every key, and lets the rows of many small labels share their equal numbers. */
class DictSeries
{
public:
  /** Starts the next dict. Each must be given the same names in the same order. */
  void
  Begin()
  {
    m_Dict = nb::steal<nb::dict>(Checked(PyDict_Copy(m_Dict.ptr())));
    m_Next = 0;
  }

  /** With `isNone`, the value is None. That must follow from the number. */
  template <typename TNumber>
  void
  Add(const char * name, TNumber number, bool isNone = false)
  {
    std::uint64_t bits = 0;
    static_assert(sizeof(number) == sizeof(bits));
    std::memcpy(&bits, &number, sizeof(bits));
    const bool isNew = m_Next == m_Entries.size();
    if (Entry & entry = NextEntry(name); std::exchange(entry.bits, bits) != bits || isNew)
      Set(entry, isNone ? nb::none() : nb::cast(number));
  }

  void
  AddObject(const char * name, nb::handle object)
  {
    // The latest dict keeps its object alive, so no other can have that address.
    const auto bits = static_cast<std::uint64_t>(reinterpret_cast<std::uintptr_t>(object.ptr()));
    if (Entry & entry = NextEntry(name); std::exchange(entry.bits, bits) != bits)
      Set(entry, object);
  }

  /** Lets the next dicts share one table of keys, which halves their size. Python does that for the attributes of a
   * class's instances, and for copies of those dicts. It trims the table's spare room as more instances are made. */
  void
  ShareKeys()
  {
    constexpr int instancesToTrim = 32;
    const nb::object type = nb::builtins()["type"]("Row", nb::tuple(), nb::dict());
    const nb::object instance = type();
    for (const auto [key, value] : m_Dict)
      nb::setattr(instance, key, value);
    for (int k = 0; k < instancesToTrim; ++k)
      type();
    m_Dict = nb::cast<nb::dict>(instance.attr("__dict__"));
  }

  [[nodiscard]] nb::dict &
  Current()
  {
    return m_Dict;
  }

private:
  struct Entry
  {
    nb::object key;
    /** The number in the latest dict, or its object's address. */
    std::uint64_t bits;
  };

  static PyObject *
  Checked(PyObject * made)
  {
    if (made == nullptr)
      throw nb::python_error();
    return made;
  }

  Entry &
  NextEntry(const char * name)
  {
    if (m_Next == m_Entries.size())
      m_Entries.push_back({ nb::steal(Checked(PyUnicode_InternFromString(name))), 0 });
    return m_Entries[m_Next++];
  }

  void
  Set(const Entry & entry, nb::handle value)
  {
    if (PyDict_SetItem(m_Dict.ptr(), entry.key.ptr(), value.ptr()) != 0)
      throw nb::python_error();
  }

  nb::dict m_Dict;
  std::vector<Entry> m_Entries;
  std::size_t m_Next = 0;
};
} // namespace gpudistance::python

#endif
