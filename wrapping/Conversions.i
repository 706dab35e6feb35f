// Typemaps for the arguments and results that SWIG cannot convert by itself. The conversions are in Conversions.h.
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
  owner = itk::gpudistance_python::KeepAlive($input);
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

// The getter of an optional setting returns None while it is not set.
%typemap(out) std::optional< gpudistance::Value >
{
  $result = itk::gpudistance_python::ToPython(static_cast<const $1_ltype &>($1));
}

%typemap(out) SWIGTYPE const & GetEmptyValue, SWIGTYPE const & GetLevel, SWIGTYPE const & GetSampling
{
  $result = itk::gpudistance_python::ToPython(*$1);
}

// ITK's conversion of a vector would turn None into a null reference, so None is refused here.
%typemap(check) SWIGTYPE const & sampling
{
  if (!$1)
    SWIG_exception_fail(SWIG_TypeError, "the sampling cannot be None; call ClearSampling() to unset it");
}
