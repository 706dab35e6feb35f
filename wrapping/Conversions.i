// The arguments and results that SWIG cannot convert by itself. Conversions.h does the work.
%{
#include "Conversions.h"
%}

// Streams and device pointers are integers, as in CuPy and PyTorch.
%typemap(in) void * stream, void * _arg, SWIGTYPE * pixels
{
  void * address = nullptr;
  if (!itk::gpudistance_python::AddressFromPython($input, address))
    SWIG_fail;
  $1 = static_cast<$1_ltype>(address);
}

%typemap(typecheck, precedence=SWIG_TYPECHECK_POINTER) void * stream, SWIGTYPE * pixels
{
  $1 = $input == Py_None || PyIndex_Check($input);
}

%typemap(out) void * GetStream, SWIGTYPE * GetDevicePointer
{
  $result = PyLong_FromVoidPtr(const_cast<void *>(static_cast<const void *>($1)));
}

%typemap(in) std::shared_ptr< void > const & owner (std::shared_ptr<void> owner)
{
  owner = itk::gpudistance_python::Hold($input);
  $1 = &owner;
}

%typemap(typecheck, precedence=SWIG_TYPECHECK_POINTER) std::shared_ptr< void > const & owner
{
  $1 = 1;
}

%typemap(in) gpudistance::Value const & (std::optional<gpudistance::Value> value)
{
  value = itk::gpudistance_python::ValueFromPython($input);
  if (!value)
    SWIG_fail;
  $1 = &*value;
}

// A setting that is not set is None.
%typemap(out) std::optional< gpudistance::Value >
{
  $result = itk::gpudistance_python::ToPython(static_cast<const $1_ltype &>($1));
}

%typemap(out) SWIGTYPE const & GetEmptyValue, SWIGTYPE const & GetSampling
{
  $result = itk::gpudistance_python::ToPython(*$1);
}

// ITK's conversion of a vector turns None into a null reference.
%typemap(check) SWIGTYPE const & sampling
{
  if (!$1)
    SWIG_exception_fail(SWIG_TypeError, "the sampling cannot be None; call ClearSampling() to unset it");
}
